package dev.opflow.engine.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.ProblemException;
import dev.opflow.api.memory.Memory;
import dev.opflow.engine.codec.Document;
import dev.opflow.engine.json.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An open model file: a ZIP archive of a header and the two parts of a {@link Document}. A damaged
 * one throws a {@link ZipException}, or an unchecked exception other than {@link ProblemException}.
 */
final class ModelArchive implements AutoCloseable {
  private static final long MEGABYTE = 1_000_000;
  private static final Member HEADER = new Member("header.json", 16 * MEGABYTE);
  private static final Member STRUCTURE = new Member("model.json", 256 * MEGABYTE);
  private static final Member ARRAYS = new Member("arrays.bin", 2_000 * MEGABYTE);

  /** A key of the header. Whoever packs an edited member anew also renews the archive's own. */
  private static final String CONTENT_CHECKSUM = "checksum";

  /** The same model then always gives the same bytes. */
  private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private static final int CHUNK_BYTES = 1 << 18;

  private static final int DEFLATE_AT_BEST = 1_032;
  private static final int BYTES_PER_PART = 64;

  private final ZipFile zip;
  private final long fileBytes;
  private @Nullable JsonNode headerFields;

  private record Member(String name, long maxBytes) {
    void check(long bytes) {
      if (bytes > maxBytes) {
        throw new ProblemException(
            "It is too large: its part %s has %d MB, and the limit is %d MB."
                .formatted(name, Math.ceilDiv(bytes, MEGABYTE), maxBytes / MEGABYTE));
      }
    }
  }

  ModelArchive(Path file) throws IOException {
    // Unlike the ZipFile, this says why a file cannot be read in a form that can be put in words.
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw new ProblemException("It is not an ordinary file.");
    }
    this.fileBytes = attributes.size();
    this.zip = new ZipFile(file.toFile());
  }

  static void write(Path file, ModelHeader header, Document document) throws IOException {
    ObjectNode fields = (ObjectNode) Json.tree(header);
    fields.put(
        CONTENT_CHECKSUM,
        jointChecksum(checksum(document.structure()), checksum(document.arrays())));
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      zip.setLevel(Deflater.BEST_SPEED);
      put(zip, HEADER, Json.pretty(fields).getBytes(UTF_8), ZipEntry.DEFLATED);
      put(zip, STRUCTURE, document.structure(), ZipEntry.DEFLATED);
      // Weights hardly shrink, and inflating them would take most of the time to load.
      put(zip, ARRAYS, document.arrays(), ZipEntry.STORED);
    }
  }

  ModelHeader header() throws IOException {
    JsonNode header = headerFields();
    int format = header.required("format").asInt();
    if (format > ModelHeader.FORMAT) {
      throw new ProblemException(
          "It was saved by a newer Opflow, in format %d, and this one reads up to format %d. Update Opflow."
              .formatted(format, ModelHeader.FORMAT));
    }
    return Json.MAPPER
        .readerFor(ModelHeader.class)
        .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
        .readValue(header);
  }

  Document document() throws IOException {
    return new Document(readJson(STRUCTURE), read(ARRAYS));
  }

  /**
   * Whether the document differs from that which the header was saved with, if the header tells.
   */
  boolean isEdited() throws IOException {
    String actual = jointChecksum(entryOf(STRUCTURE).getCrc(), entryOf(ARRAYS).getCrc());
    return !headerFields().path(CONTENT_CHECKSUM).asString(actual).equals(actual);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  private JsonNode headerFields() throws IOException {
    if (headerFields == null) {
      headerFields = Json.MAPPER.readTree(readJson(HEADER));
    }
    return headerFields;
  }

  /** Parsed, it takes many times its size: most of that for each object, list and item. */
  private byte[] readJson(Member member) throws IOException {
    byte[] json = read(member);
    long parts = 0;
    for (byte character : json) {
      parts += character == '{' || character == '[' || character == ',' ? 1 : 0;
    }
    Memory.require(parts * BYTES_PER_PART, "Its part " + member.name());
    return json;
  }

  private ZipEntry entryOf(Member member) throws ZipException {
    ZipEntry entry = zip.getEntry(member.name());
    if (entry == null) {
      throw new ZipException(member.name() + " is absent");
    }
    return entry;
  }

  private byte[] read(Member member) throws IOException {
    ZipEntry entry = entryOf(member);
    member.check(entry.getSize());
    // A damaged size must not make room for gigabytes.
    if (entry.getSize()
        > fileBytes * (entry.getMethod() == ZipEntry.STORED ? 1 : DEFLATE_AT_BEST)) {
      throw new ZipException(member.name() + " is longer than the file allows");
    }
    Memory.require(entry.getSize(), "Its part " + member.name());
    try (InputStream in = zip.getInputStream(entry)) {
      byte[] content = new byte[Math.toIntExact(entry.getSize())];
      for (int start = 0; start < content.length; start += CHUNK_BYTES) {
        in.readNBytes(content, start, Math.min(CHUNK_BYTES, content.length - start));
      }
      if (checksum(content) != entry.getCrc()) {
        throw new ZipException(member.name() + " has changed");
      }
      return content;
    }
  }

  private static void put(ZipOutputStream zip, Member member, byte[] content, int method)
      throws IOException {
    member.check(content.length);
    ZipEntry entry = new ZipEntry(member.name());
    entry.setTimeLocal(NO_TIME);
    entry.setMethod(method);
    entry.setSize(content.length);
    entry.setCrc(checksum(content));
    zip.putNextEntry(entry);
    for (int start = 0; start < content.length; start += CHUNK_BYTES) {
      zip.write(content, start, Math.min(CHUNK_BYTES, content.length - start));
    }
    zip.closeEntry();
  }

  private static String jointChecksum(long ofStructure, long ofArrays) {
    return HexFormat.of().toHexDigits(ofStructure << Integer.SIZE | ofArrays);
  }

  private static long checksum(byte[] content) {
    CRC32 checksum = new CRC32();
    checksum.update(content);
    return checksum.getValue();
  }
}
