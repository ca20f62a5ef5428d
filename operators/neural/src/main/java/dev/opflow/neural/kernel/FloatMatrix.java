package dev.opflow.neural.kernel;

import java.util.Arrays;

/**
 * A view of an array as a matrix. Kernels work on whole units of rows and columns, so the array
 * must have room for {@link #paddedRows} by {@link #paddedColumns} cells. A step of 0 repeats a row
 * or a column.
 */
public record FloatMatrix(float[] cells, int offset, int rowStep, int columnStep) {
  /** The rows of the tallest tile. */
  public static final int ROW_UNIT = 8;

  /** The floats in the widest vector. */
  public static final int COLUMN_UNIT = 16;

  /** Zeros, of any size. */
  public static final FloatMatrix ZEROS = constant(0);

  /** Ones, of any size. */
  public static final FloatMatrix ONES = constant(1);

  /** A new matrix of zeros. */
  public static FloatMatrix of(int rows, int columns) {
    int stride = stride(columns);
    return new FloatMatrix(new float[Math.multiplyExact(paddedRows(rows), stride)], 0, stride, 1);
  }

  /** A matrix in which every row is the one that starts at the offset. */
  public static FloatMatrix repeating(float[] cells, int offset) {
    return new FloatMatrix(cells, offset, 0, 1);
  }

  /** That many rows, rounded up to whole units. */
  public static int paddedRows(int rows) {
    return (rows + ROW_UNIT - 1) & -ROW_UNIT;
  }

  /** That many columns, rounded up to whole units. */
  public static int paddedColumns(int columns) {
    return (columns + COLUMN_UNIT - 1) & -COLUMN_UNIT;
  }

  /** A good distance between rows. At a large power of two, they would evict each other. */
  public static int stride(int columns) {
    int padded = paddedColumns(columns);
    return padded % 256 == 0 ? padded + COLUMN_UNIT : padded;
  }

  /** Where a cell is in the array. */
  public int at(int row, int column) {
    return offset + row * rowStep + column * columnStep;
  }

  /** One cell. */
  public float get(int row, int column) {
    return cells[at(row, column)];
  }

  /** Changes one cell. */
  public void set(int row, int column, float value) {
    cells[at(row, column)] = value;
  }

  /** The cells below and to the right of one. */
  public FloatMatrix from(int row, int column) {
    return new FloatMatrix(cells, at(row, column), rowStep, columnStep);
  }

  /** The same cells with rows and columns exchanged. Only a product's left side may be so. */
  public FloatMatrix transposed() {
    return new FloatMatrix(cells, offset, columnStep, rowStep);
  }

  private static FloatMatrix constant(float value) {
    float[] cells = new float[4 * COLUMN_UNIT];
    Arrays.fill(cells, value);
    return new FloatMatrix(cells, 0, 0, 0);
  }
}
