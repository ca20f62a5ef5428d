package dev.opflow.data.files.layout;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.data.files.cells.Cells;
import java.util.List;
import java.util.Optional;

/**
 * Where a table lies in its file.
 *
 * @param header the row that names the columns
 * @param firstDataLine the line from which rows are data
 * @param sample the first data rows
 */
public record Layout(Optional<Row> header, long firstDataLine, List<Row> sample, Body body) {
  /** The most rows by which the top or the bottom of a table is judged. */
  public static final int SAMPLE_ROWS = 100;

  private static final int MIN_SAMPLE_ROWS = 12;
  private static final int SAMPLE_CELLS = 5_000;

  /** The settings that place the table. */
  public record Options(
      @Help("Whether the table's first row names the columns")
          @ShownWhen(
              setting = "format",
              is = {"delimited", "excel"})
          Optional<Boolean> header,
      @Label("Rows of names")
          @Help("How many rows the header has. Their names are joined")
          @ShownWhen(
              setting = "format",
              is = {"delimited", "excel"})
          @Range(min = 1, max = 10)
          @Advanced
          Optional<Integer> headerRows,
      @Help("The line on which the table starts, counted from 1")
          @ShownWhen(
              setting = "format",
              is = {"delimited", "excel"})
          @Range(min = 1)
          Optional<Long> firstLine,
      @Help("The line on which the table's last row starts")
          @ShownWhen(
              setting = "format",
              is = {"delimited", "excel"})
          @Range(min = 1)
          @Advanced
          Optional<Long> lastLine,
      @Label("Row of units")
          @Help("Whether the row below the header holds units or descriptions, and is left out")
          @ShownWhen(
              setting = "format",
              is = {"delimited", "excel"})
          @Advanced
          Optional<Boolean> units) {

    /** Refuses lines in the wrong order. */
    public Options {
      if (lastLine.orElse(Long.MAX_VALUE) < firstLine.orElse(1L)) {
        throw new ProblemException(
            "lastLine",
            "The last line, %d, lies above the first, %d."
                .formatted(lastLine.orElseThrow(), firstLine.orElseThrow()));
      }
    }

    /** The line after which no row is wanted. */
    public long lastLineOrEnd() {
      return lastLine.orElse(Long.MAX_VALUE);
    }

    /** The rows between the stated lines. */
    Cells select(Cells cells) {
      return cells.between(firstLine.orElse(1L), lastLineOrEnd());
    }
  }

  /** How many rows it takes to judge a table. Fewer do for a wide one. */
  static int sampleSize(Cells cells) {
    int width = Math.max(1, cells.size() / Math.max(1, cells.rowCount()));
    return Math.clamp(SAMPLE_CELLS / width, MIN_SAMPLE_ROWS, SAMPLE_ROWS);
  }
}
