package dev.opflow.learning.encoding;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Values;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows that are ready for a model. They take one number a cell, however many inputs that stands
 * for, so that a million rows with a thousand categories stay small.
 */
public final class EncodedRows {
  /** Rows are filled in blocks that stay in the processor's cache. */
  private static final int BLOCK_ROWS = 512;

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
    List<Block> blocks = new ArrayList<>();
    for (int index = 0; index < batches.size(); index++) {
      Batch batch = batches.get(index);
      for (int from = 0; from < batch.rowCount(); from += BLOCK_ROWS) {
        blocks.add(
            new Block(
                batch, from, Math.min(batch.rowCount(), from + BLOCK_ROWS), starts[index] + from));
      }
    }
    boolean hasGaps = workers.map(blocks, this::condense).contains(true);
    isPlain =
        width == columns.length
            && encoding.columns().stream().allMatch(Standardised.class::isInstance)
            && !hasGaps;
  }

  private EncodedRows(EncodedRows all, int[] rows) {
    columns = all.columns;
    firstInputs = all.firstInputs;
    width = all.width;
    isPlain = all.isPlain;
    rowCount = rows.length;
    condensed = new float[rowCount * columns.length];
    for (int row = 0; row < rowCount; row++) {
      System.arraycopy(
          all.condensed,
          rows[row] * columns.length,
          condensed,
          row * columns.length,
          columns.length);
    }
  }

  /** Some rows of a batch, and the place of the first among all rows. */
  private record Block(Batch batch, int from, int to, int firstRow) {}

  /** The number of rows. */
  public int rowCount() {
    return rowCount;
  }

  /** These rows, in that order. */
  public EncodedRows take(int[] rows) {
    return new EncodedRows(this, rows);
  }

  /** The number of inputs in a row. */
  public int width() {
    return width;
  }

  /** The most inputs of a row that are not 0. */
  public int activeInputs() {
    return Stream.of(columns)
        .mapToInt(column -> column instanceof OneHot ? 1 : column.width())
        .sum();
  }

  /** A cell as one number: scaled, or a category's index. NaN stands for a gap. */
  public float condensed(int row, int column) {
    return condensed[row * columns.length + column];
  }

  /** An object that is equal for rows with the same inputs. */
  public Object keyOf(int row) {
    return FloatBuffer.wrap(condensed, row * columns.length, columns.length);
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

  /** Fills in a block, and says whether it has gaps. */
  private boolean condense(Block block) {
    int offset = block.firstRow() * columns.length;
    for (int column = 0; column < columns.length; column++) {
      Values values = block.batch().values(columns[column].column());
      columns[column].condense(
          values, block.from(), block.to(), condensed, offset + column, columns.length);
    }
    return hasGaps(offset, offset + (block.to() - block.from()) * columns.length);
  }

  private boolean hasGaps(int from, int to) {
    for (int cell = from; cell < to; cell++) {
      if (Float.isNaN(condensed[cell])) {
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
