package dev.opflow.learning.encoding;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.List;

/**
 * Rows that are ready for a model. They take one number a cell, however many inputs that stands
 * for, so that a million rows with a thousand categories stay small.
 */
public final class EncodedRows {
  /** Rows are filled in blocks that stay in the processor's cache. */
  private static final int BLOCK_ROWS = 2_048;

  private final ColumnEncoding[] columns;
  private final int[] firstInputs;
  private final int width;
  private final int rowCount;
  private final float[] condensed;

  /** Whether each input is just its condensed cell. */
  private final boolean isPlain;

  EncodedRows(Encoding encoding, List<Batch> batches, Workers workers) {
    columns = encoding.columns().toArray(ColumnEncoding[]::new);
    firstInputs = new int[columns.length];
    for (int column = 1; column < columns.length; column++) {
      firstInputs[column] = firstInputs[column - 1] + columns[column - 1].width();
    }
    width = encoding.width();
    int[] starts = new int[batches.size() + 1];
    for (int index = 0; index < batches.size(); index++) {
      starts[index + 1] = Math.addExact(starts[index], batches.get(index).rowCount());
    }
    rowCount = starts[batches.size()];
    condensed = new float[cellCount(rowCount, columns.length)];
    workers.forEach(batches.size(), index -> condense(batches.get(index), starts[index]));
    isPlain =
        width == columns.length
            && encoding.columns().stream().allMatch(Standardised.class::isInstance)
            && !hasGaps();
  }

  /** The number of rows. */
  public int rowCount() {
    return rowCount;
  }

  /** The number of inputs in a row. */
  public int width() {
    return width;
  }

  /** A cell as one number: scaled, or a category's index. NaN stands for a gap. */
  public float condensed(int row, int column) {
    return condensed[row * columns.length + column];
  }

  /** Writes the {@link #width} inputs of a row. */
  public void copyInputs(int row, float[] inputs, int offset) {
    int start = row * columns.length;
    if (isPlain) {
      System.arraycopy(condensed, start, inputs, offset, width);
      return;
    }
    Arrays.fill(inputs, offset, offset + width, 0);
    for (int column = 0; column < columns.length; column++) {
      columns[column].expand(condensed[start + column], inputs, offset + firstInputs[column]);
    }
  }

  private void condense(Batch batch, int firstRow) {
    for (int start = 0; start < batch.rowCount(); start += BLOCK_ROWS) {
      int end = Math.min(batch.rowCount(), start + BLOCK_ROWS);
      int offset = (firstRow + start) * columns.length;
      for (int column = 0; column < columns.length; column++) {
        Values values = batch.values(columns[column].column()).slice(start, end);
        columns[column].condense(values, condensed, offset + column, columns.length);
      }
    }
  }

  private boolean hasGaps() {
    for (float cell : condensed) {
      if (Float.isNaN(cell)) {
        return true;
      }
    }
    return false;
  }

  private static int cellCount(int rows, int columns) {
    if ((long) rows * columns > 2_000_000_000) {
      throw new ProblemException(
          "%d rows of %d columns are more than the 2 billion cells that a model can learn from. Use fewer rows or columns."
              .formatted(rows, columns));
    }
    return rows * columns;
  }
}
