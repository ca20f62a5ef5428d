package dev.opflow.neural.kernel;

import static dev.opflow.neural.kernel.FloatMatrix.COLUMN_UNIT;
import static dev.opflow.neural.kernel.Lanes.LANES;

/** Matrix products. Each cell is one chain of fused multiply-adds, however the work is divided. */
public final class Products {
  /** This many rows of a strip of B stay in the first-level cache. */
  private static final int MAX_DEPTH = 128;

  private static final FloatMatrix IDENTITY = identity();

  private Products() {}

  /**
   * Sets some rows of C to those of start + A·B. The start may be C itself.
   *
   * @param from the first row, a multiple of {@link FloatMatrix#ROW_UNIT}; the last unit is filled
   * @param depth the columns of A and rows of B
   */
  public static void multiply(
      FloatMatrix a,
      FloatMatrix b,
      FloatMatrix start,
      FloatMatrix c,
      int from,
      int to,
      int depth,
      int columns) {
    int width = FloatMatrix.paddedColumns(columns);
    int slice = depth <= MAX_DEPTH ? depth : Math.ceilDiv(depth, Math.ceilDiv(depth, MAX_DEPTH));
    for (int k = 0; k < depth; k += slice) {
      FloatMatrix sum = k == 0 ? start : c;
      int column = 0;
      while (column < width) {
        column +=
            strip(
                a,
                a.at(from, k),
                b,
                b.at(k, column),
                Math.min(slice, depth - k),
                sum,
                sum.at(from, column),
                c,
                c.at(from, column),
                to - from,
                width - column);
      }
    }
  }

  /**
   * Copies some rows of a matrix into the same columns of another. Multiplying by the identity is
   * exact, and faster than moving one float at a time.
   *
   * @param flipped the {@link FloatMatrix#transposed} view of the source
   * @param from the first row, a multiple of {@link FloatMatrix#COLUMN_UNIT}
   */
  public static void transpose(
      FloatMatrix flipped, FloatMatrix target, int from, int to, int columns) {
    for (int row = from; row < to; row += COLUMN_UNIT) {
      int depth = Math.min(COLUMN_UNIT, to - row);
      int done = 0;
      while (done < COLUMN_UNIT) {
        done +=
            strip(
                flipped,
                flipped.at(0, row),
                IDENTITY,
                done,
                depth,
                FloatMatrix.ZEROS,
                0,
                target,
                target.at(0, row + done),
                columns,
                COLUMN_UNIT - done);
      }
    }
  }

  /** Runs the widest tile that fits down the rows, and gives its width. */
  private static int strip(
      FloatMatrix a,
      int aAt,
      FloatMatrix b,
      int bAt,
      int depth,
      FloatMatrix start,
      int startAt,
      FloatMatrix c,
      int cAt,
      int rows,
      int room) {
    int vectors = Lanes.HAS_32_REGISTERS && room >= 4 * LANES ? 4 : room >= 2 * LANES ? 2 : 1;
    int height = vectors == 1 ? 8 : 4;
    for (int row = 0; row < rows; row += height) {
      switch (vectors) {
        case 4 -> Tiles.fourByFour(a, aAt, b, bAt, depth, start, startAt, c, cAt);
        case 2 -> Tiles.fourByTwo(a, aAt, b, bAt, depth, start, startAt, c, cAt);
        default -> Tiles.eightByOne(a, aAt, b, bAt, depth, start, startAt, c, cAt);
      }
      aAt += height * a.rowStep();
      startAt += height * start.rowStep();
      cAt += height * c.rowStep();
    }
    return vectors * LANES;
  }

  private static FloatMatrix identity() {
    FloatMatrix identity = FloatMatrix.of(COLUMN_UNIT, COLUMN_UNIT);
    for (int index = 0; index < COLUMN_UNIT; index++) {
      identity.set(index, index, 1);
    }
    return identity;
  }
}
