package dev.opflow.data.files;

import dev.opflow.api.Workers;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.layout.Layout;
import dev.opflow.data.files.parquet.ParquetFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Foresees how many rows some files have, from a small part of each. A run may be refused for the
 * answer, so it errs on the low side, and is 0 wherever the size says little.
 */
final class RowEstimate {
  private static final int WINDOWS = 16;
  private static final int WINDOW_BYTES = 1 << 15;

  /** Smaller text is too small to matter, and is not looked at. */
  private static final long MIN_BYTES = 2L * WINDOWS * WINDOW_BYTES;

  /** Leaves room for the error of the sample. */
  private static final double CAUTION = 0.95;

  private RowEstimate() {}

  /** The rows of like files. */
  static long of(List<Path> files, ReadOptions options) {
    Visit first = new Visit(files.getFirst(), "", true, Workers.SERIAL, new Inferences(), _ -> {});
    Layout.Options layout = options.layout();
    try {
      return switch (options.formatOf(first)) {
        case PARQUET -> ParquetFiles.count(files);
        case DELIMITED ->
            layout.lastLine().isPresent()
                ? 0
                : Math.max(0, ofText(files) - layout.firstLine().orElse(0L) * files.size());
        case EXCEL, JSON -> 0;
      };
    } catch (IOException failure) {
      throw first.unreadable(failure);
    }
  }

  /** The largest file stands for the others. */
  private static long ofText(List<Path> files) throws IOException {
    Path largest = files.getFirst();
    long bytes = 0;
    for (Path file : files) {
      bytes += Files.size(file);
      largest = Files.size(file) > Files.size(largest) ? file : largest;
    }
    return Files.size(largest) < MIN_BYTES ? 0 : (long) (CAUTION * bytes * rowsPerByte(largest));
  }

  /**
   * Rows may grow longer down a file, so lines are counted all over it. Only at its start can a
   * line break within quotes be told from the end of a row. The lower figure counts.
   */
  private static double rowsPerByte(Path file) throws IOException {
    try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "r")) {
      byte[] head = new byte[WINDOWS * WINDOW_BYTES];
      content.readFully(head);
      if (!isPlainText(head)) {
        return 0;
      }
      byte[] window = new byte[WINDOW_BYTES];
      long lines = 0;
      for (int index = 0; index < WINDOWS; index++) {
        content.seek(content.length() / WINDOWS * index);
        content.readFully(window);
        lines += filledLines(window, false);
      }
      return (double) Math.min(lines, filledLines(head, true)) / head.length;
    }
  }

  /**
   * Gzip and UTF-16 give themselves away by zeros. In those, a line feed's byte may be anything.
   */
  private static boolean isPlainText(byte[] head) {
    return IntStream.range(0, head.length).noneMatch(index -> head[index] == 0);
  }

  /** A line of nothing but separators is no row. */
  private static long filledLines(byte[] bytes, boolean heedsQuotes) {
    long lines = 0;
    boolean isQuoted = false;
    boolean isFilled = false;
    for (byte letter : bytes) {
      isQuoted ^= heedsQuotes && letter == '"';
      isFilled |= letter < 0 || Character.isLetterOrDigit(letter);
      if ((letter == '\n' || letter == '\r') && isFilled && !isQuoted) {
        lines++;
        isFilled = false;
      }
    }
    return lines;
  }
}
