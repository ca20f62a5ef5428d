package dev.opflow.data.files.workbook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.opflow.data.files.cells.Visit;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLEventFactory;
import javax.xml.stream.XMLEventReader;
import javax.xml.stream.XMLEventWriter;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.events.Attribute;
import javax.xml.stream.events.StartElement;
import javax.xml.stream.events.XMLEvent;

/**
 * Rewrites the two things of Strict Open XML that fastexcel refuses: the namespace of references to
 * sheets, and dates as ISO text in cells of the type "d". Other programs write such cells too.
 */
final class StrictXml {
  private static final QName TYPE = new QName("t");

  private static final String STRICT_REFERENCES =
      "purl.oclc.org/ooxml/officeDocument/relationships";
  private static final String USUAL_REFERENCES =
      "schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String WORKBOOK = "xl/workbook.xml";

  private StrictXml() {}

  static boolean isUsedIn(Visit visit) throws IOException {
    return Archive.startOf(WORKBOOK, visit).contains(STRICT_REFERENCES);
  }

  static boolean caused(IllegalStateException failure) {
    return "Unknown cell type : d".equals(failure.getMessage());
  }

  /** A copy of the workbook in which such dates are texts, which are then found to be dates. */
  static InputStream relaxed(Visit visit) throws IOException {
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    try (ZipFile archive = new ZipFile(visit.file().toFile(), ISO_8859_1);
        ZipOutputStream packed = new ZipOutputStream(copy, ISO_8859_1)) {
      packed.setLevel(Deflater.BEST_SPEED);
      for (ZipEntry entry : archive.stream().toList()) {
        packed.putNextEntry(new ZipEntry(entry.getName()));
        try (InputStream part = archive.getInputStream(entry)) {
          if (entry.getName().matches("(?i).*sheet[^/]*\\.xml|.*worksheets/[^/]*\\.xml")) {
            retype(part, packed, visit);
          } else if (entry.getName().equals(WORKBOOK)) {
            String text = new String(part.readAllBytes(), ISO_8859_1);
            packed.write(text.replace(STRICT_REFERENCES, USUAL_REFERENCES).getBytes(ISO_8859_1));
          } else {
            part.transferTo(packed);
          }
        }
      }
    } catch (XMLStreamException failure) {
      throw new IOException(failure);
    }
    return new ByteArrayInputStream(copy.toByteArray());
  }

  private static void retype(InputStream sheet, OutputStream copy, Visit visit)
      throws XMLStreamException {
    XMLInputFactory readers = XMLInputFactory.newDefaultFactory();
    readers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    XMLEventFactory events = XMLEventFactory.newDefaultFactory();
    XMLEventReader reader = readers.createXMLEventReader(sheet);
    XMLEventWriter writer =
        XMLOutputFactory.newDefaultFactory()
            .createXMLEventWriter(new BufferedOutputStream(copy), "UTF-8");
    while (reader.hasNext()) {
      visit.workers().checkCancelled();
      XMLEvent event = reader.nextEvent();
      writer.add(
          event instanceof StartElement start && isDate(start) ? asText(start, events) : event);
    }
    writer.flush();
  }

  private static boolean isDate(StartElement element) {
    Attribute type = element.getAttributeByName(TYPE);
    return element.getName().getLocalPart().equals("c")
        && type != null
        && type.getValue().equals("d");
  }

  private static StartElement asText(StartElement cell, XMLEventFactory events) {
    List<Attribute> attributes = new ArrayList<>();
    cell.getAttributes().forEachRemaining(attributes::add);
    attributes.replaceAll(
        old -> old.getName().equals(TYPE) ? events.createAttribute(TYPE, "str") : old);
    return events.createStartElement(cell.getName(), attributes.iterator(), cell.getNamespaces());
  }
}
