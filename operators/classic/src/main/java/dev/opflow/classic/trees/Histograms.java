package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import java.util.Arrays;
import java.util.List;

/**
 * Sums the {@link Slopes} of rows for each bin of each column. Four columns' bins share an int, so
 * that one look at a row serves four of them.
 */
final class Histograms {
  /** With the gaps, as many bins as a byte tells apart. */
  static final int MAX_MARKS = 255;

  private static final int PACK = Integer.BYTES;

  /** The slopes of this many rows stay in the cache while all columns pass by. */
  private static final int BLOCK_ROWS = 2_048;

  /** Fewer cells are summed before another thread has woken. */
  private static final int MIN_CELLS_OF_A_TASK = 60_000;

  private final int[][] packs;

  /** Where each column's bins start, at two longs a bin. The last pack may have spare columns. */
  private final int[] offsets;

  Histograms(List<Bins> columns, Workers workers) {
    packs = new int[Math.ceilDiv(columns.size(), PACK)][];
    workers.forEach(packs.length, pack -> packs[pack] = pack(columns, pack * PACK));
    offsets = new int[packs.length * PACK + 1];
    for (int column = 0; column + 1 < offsets.length; column++) {
      int bins = column < columns.size() ? columns.get(column).gap() + 1 : 1;
      offsets[column + 1] = offsets[column] + 2 * bins;
    }
  }

  /** The longs in one histogram. */
  int size() {
    return offsets[offsets.length - 1];
  }

  /** Where a column's bins start. */
  int offset(int column) {
    return offsets[column];
  }

  /** Fills a histogram with the rows of a node. The sums are exact, so tasks may share any way. */
  void fill(long[] histogram, long[] slopes, int[] rows, Node node, Workers workers) {
    long cells = (long) node.rowCount() * packs.length * PACK;
    int tasks =
        Math.clamp(cells / Math.max(MIN_CELLS_OF_A_TASK, 2L * size()), 1, workers.threads());
    Arrays.fill(histogram, 0);
    if (tasks == 1) {
      addRows(histogram, slopes, rows, node.start, node.end, workers);
      return;
    }
    long[][] parts = new long[tasks][];
    workers.forEach(
        tasks,
        task -> {
          parts[task] = task == 0 ? histogram : new long[size()];
          int start = node.start + (int) ((long) node.rowCount() * task / tasks);
          int end = node.start + (int) ((long) node.rowCount() * (task + 1) / tasks);
          addRows(parts[task], slopes, rows, start, end, workers);
        });
    for (int task = 1; task < tasks; task++) {
      long[] part = parts[task];
      for (int index = 0; index < histogram.length; index++) {
        histogram[index] += part[index];
      }
    }
  }

  /** Leaves the sums of the rows that are in the whole but not in the part. */
  static void subtract(long[] whole, long[] part) {
    for (int index = 0; index < whole.length; index++) {
      whole[index] -= part[index];
    }
  }

  private void addRows(
      long[] histogram, long[] slopes, int[] rows, int start, int end, Workers workers) {
    for (int first = start; first < end; first += BLOCK_ROWS) {
      workers.checkCancelled();
      for (int pack = 0; pack < packs.length; pack++) {
        addPack(histogram, slopes, rows, first, Math.min(end, first + BLOCK_ROWS), pack);
      }
    }
  }

  private void addPack(long[] sums, long[] slopes, int[] rows, int start, int end, int pack) {
    int[] words = packs[pack];
    int offsetA = offsets[PACK * pack];
    int offsetB = offsets[PACK * pack + 1];
    int offsetC = offsets[PACK * pack + 2];
    int offsetD = offsets[PACK * pack + 3];
    for (int place = start; place < end; place++) {
      int row = rows[place];
      int word = words[row];
      long first = slopes[2 * row];
      long second = slopes[2 * row + 1];
      add(sums, offsetA + 2 * (word & 0xFF), first, second);
      add(sums, offsetB + 2 * (word >>> 8 & 0xFF), first, second);
      add(sums, offsetC + 2 * (word >>> 16 & 0xFF), first, second);
      add(sums, offsetD + 2 * (word >>> 24), first, second);
    }
  }

  private static void add(long[] sums, int at, long first, long second) {
    sums[at] += first;
    sums[at + 1] += second;
  }

  private static int[] pack(List<Bins> columns, int first) {
    int[] words = new int[columns.get(first).ofRows().length];
    for (int place = 0; place < PACK && first + place < columns.size(); place++) {
      char[] bins = columns.get(first + place).ofRows();
      for (int row = 0; row < words.length; row++) {
        words[row] |= bins[row] << (Byte.SIZE * place);
      }
    }
    return words;
  }
}
