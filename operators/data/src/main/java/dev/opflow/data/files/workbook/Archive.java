package dev.opflow.data.files.workbook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.opflow.data.files.cells.Limits;
import dev.opflow.data.files.cells.Visit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Checks the zip archive that an .xlsx file is, before a library unpacks it. */
final class Archive {
  /** Up to this size, unpacking twice is quick enough for a preview too. */
  private static final long SMALL_BYTES = 16 << 20;

  private static final int BUFFER_BYTES = 1 << 16;

  private Archive() {}

  static void check(Visit visit) throws IOException {
    long size = Files.size(visit.file());
    try (ZipFile archive = new ZipFile(visit.file().toFile(), ISO_8859_1)) {
      if (archive.stream()
          .noneMatch(entry -> entry.getName().matches("(?i).*workbook\\w*\\.xml"))) {
        throw visit.problem(
            "is an archive, but no .xlsx workbook. Unpack it or, if it is a spreadsheet, save it as .xlsx or CSV.");
      }
      checkSize(
          visit,
          size,
          archive.stream()
              .mapToLong(entry -> Math.clamp(entry.getSize(), 0, Limits.WORKBOOK_BYTES + 1))
              .sum());
      if (!visit.isPreview() || size <= SMALL_BYTES) {
        for (ZipEntry entry : archive.stream().toList()) {
          checkDeclaredSize(visit, archive, entry);
        }
      }
    }
  }

  /** The first bytes of a part as Latin-1 text, or none if the archive lacks it. */
  static String startOf(String part, Visit visit) throws IOException {
    try (ZipFile archive = new ZipFile(visit.file().toFile(), ISO_8859_1)) {
      ZipEntry entry = archive.getEntry(part);
      return entry == null
          ? ""
          : new String(archive.getInputStream(entry).readNBytes(BUFFER_BYTES), ISO_8859_1);
    }
  }

  private static void checkSize(Visit visit, long size, long unpacked) {
    Limits.checkUnpacked(size, unpacked);
    if (unpacked > Limits.WORKBOOK_BYTES) {
      throw visit.problem(
          "unpacks to more than the limit of %d GB. Save the sheet as CSV."
              .formatted(Limits.WORKBOOK_BYTES >> 30));
    }
  }

  /** Nothing else holds an entry to the size that it declares. */
  private static void checkDeclaredSize(Visit visit, ZipFile archive, ZipEntry entry)
      throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    try (InputStream content = archive.getInputStream(entry)) {
      long count = 0;
      for (int length; (length = content.read(buffer)) >= 0; ) {
        visit.workers().checkCancelled();
        count += length;
        if (count > entry.getSize()) {
          throw new ZipException("an entry is larger than it declares");
        }
      }
    }
  }
}
