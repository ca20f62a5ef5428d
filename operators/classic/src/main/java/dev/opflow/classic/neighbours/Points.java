package dev.opflow.classic.neighbours;

import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Block;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.learning.encoding.OneHot;
import java.util.SplittableRandom;

/**
 * Rows as points, one after the other: first the numeric inputs, and then a code for each text. Two
 * codes that differ are √2 apart, as their one-hot inputs would be.
 */
public record Points(float[] coordinates, int numericWidth, int width) {
  /** Keeps a sum of squares finite. */
  private static final double LIMIT = 1e16;

  /** The rows that decide along which coordinate a range is halved. */
  private static final int SAMPLE_ROWS = 32;

  private static final int MIN_ROWS_OF_A_TASK = 4_096;

  static int widthOf(Cells cells) {
    return cells.numericWidth()
        + (int) cells.encoding().columns().stream().filter(OneHot.class::isInstance).count();
  }

  static Points of(Cells cells, Workers workers) {
    int width = widthOf(cells);
    Points points =
        new Points(
            new float[Math.multiplyExact(cells.rowCount(), width)], cells.numericWidth(), width);
    workers.forEach(cells.blockCount(), block -> points.fill(cells.borrow(block)));
    return points;
  }

  /** Where a range of rows is halved: after a whole number of leaves. */
  static int middle(int start, int end, int leafRows) {
    return start + Math.ceilDiv(Math.ceilDiv(end - start, leafRows), 2) * leafRows;
  }

  int rowCount() {
    return coordinates.length / width;
  }

  Points take(int[] rows) {
    float[] taken = new float[rows.length * width];
    for (int place = 0; place < rows.length; place++) {
      System.arraycopy(coordinates, rows[place] * width, taken, place * width, width);
    }
    return new Points(taken, numericWidth, width);
  }

  /** Orders rows as the leaves of a k-d tree, by halving them along their widest coordinate. */
  void arrange(int[] rows, int leafRows, Workers workers) {
    arrange(rows, new long[rows.length], 0, rows.length, leafRows, workers);
  }

  private void arrange(int[] rows, long[] keys, int start, int end, int leafRows, Workers workers) {
    if (end - start <= leafRows) {
      return;
    }
    int coordinate = widest(rows, start, end);
    for (int place = start; place < end; place++) {
      int bits = Float.floatToRawIntBits(coordinates[rows[place] * width + coordinate]);
      keys[place] = (long) (bits ^ (bits >> 31 >>> 1)) << 32 | rows[place]; // Sorts as floats do.
    }
    int middle = middle(start, end, leafRows);
    select(keys, start, end, middle);
    for (int place = start; place < end; place++) {
      rows[place] = (int) keys[place];
    }
    (end - start < MIN_ROWS_OF_A_TASK ? Workers.SERIAL : workers)
        .forEach(
            2,
            half ->
                arrange(
                    rows,
                    keys,
                    half == 0 ? start : middle,
                    half == 0 ? middle : end,
                    leafRows,
                    workers));
  }

  /** The coordinate in which some pairs of the rows lie furthest apart. */
  private int widest(int[] rows, int start, int end) {
    float[] spreads = new float[width];
    int step = Math.max(1, (end - start) / SAMPLE_ROWS);
    for (int place = start; place + step < end; place += step) {
      int one = rows[place] * width;
      int other = rows[place + step] * width;
      for (int index = 0; index < width; index++) {
        float difference = coordinates[one + index] - coordinates[other + index];
        float squared = difference * difference;
        spreads[index] += index < numericWidth ? squared : Math.min(2, 2 * squared);
      }
    }
    int widest = 0;
    for (int index = 1; index < width; index++) {
      widest = spreads[index] > spreads[widest] ? index : widest;
    }
    return widest;
  }

  /** Quickselect: moves the least of some distinct keys before a place. */
  private static void select(long[] keys, int from, int to, int place) {
    SplittableRandom random = new SplittableRandom(to);
    int start = from;
    int end = to;
    while (start < place && place < end) {
      long pivot = keys[random.nextInt(start, end)];
      int border = start;
      for (int index = start; index < end; index++) {
        long key = keys[index];
        keys[index] = keys[border];
        keys[border] = key;
        border += key < pivot ? 1 : 0;
      }
      if (border <= place) {
        start = border;
      } else {
        end = border;
      }
    }
  }

  private void fill(Block block) {
    for (int row = 0; row < block.rows(); row++) {
      int first = (block.start() + row) * width;
      for (int input = 0; input < numericWidth; input++) {
        double number = block.numbers()[input * block.stride() + row];
        coordinates[first + input] =
            (float) (Math.abs(number) <= LIMIT ? number : Math.copySign(LIMIT, number));
      }
      for (int text = 0; text < block.ones().length; text++) {
        coordinates[first + numericWidth + text] = block.ones()[text][row];
      }
    }
  }
}
