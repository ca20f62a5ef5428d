package dev.opflow.data.files.cells;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * What is at hand while one file is read.
 *
 * @param label the file's name if several are read, and otherwise empty
 * @param isPreview whether only the start of the file is wanted, and quickly
 * @param progress takes the fraction of the file that has been read
 */
public record Visit(
    Path file,
    String label,
    boolean isPreview,
    Workers workers,
    Inferences inferences,
    DoubleConsumer progress) {

  /** The file's name, without its folder. */
  public String name() {
    return String.valueOf(file.getFileName());
  }

  /** Whether the name has one of these endings in any case, perhaps with {@code .gz} after it. */
  public boolean endsWith(String... endings) {
    String name = name().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return Stream.of(endings).anyMatch(name::endsWith);
  }

  /** Whether the file starts with these bytes, given as Latin-1 text. */
  public boolean startsWith(String signature) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      return new String(content.readNBytes(signature.length()), ISO_8859_1).equals(signature);
    }
  }

  /** Whether a block has too few rows. A preview makes do with those that hold its cells. */
  public boolean wantsMoreRows(CellIndex block) {
    return block.rowCount() < Block.MIN_ROWS
        && !(isPreview && block.size() >= Limits.PREVIEW_CELLS);
  }

  /** The problem of a file that cannot be read to its end. */
  public ProblemException unreadable(IOException failure) {
    return problem(
        switch (failure) {
          case EOFException _, ZipException _ ->
              "is damaged or incomplete. Copy or export it again.";
          case AccessDeniedException _ -> "cannot be read: permission is denied.";
          default -> "cannot be read: %s.".formatted(failure.getMessage());
        });
  }

  /** A problem with the file, from a clause such as {@code is empty.} */
  public ProblemException problem(String clause) {
    return new ProblemException("path", "The file \"%s\" %s".formatted(name(), clause));
  }
}
