package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Sums the {@link Slopes} of rows for each bin of each column. Four columns' bins share an int, so
 * that one look at a row serves four of them.
 */
final class Histograms {
  /** With the gaps, as many bins as a byte tells apart. */
  static final int MAX_MARKS = 255;

  private static final int PACK = Integer.BYTES;
  private static final VectorSpecies<Long> PAIR = LongVector.SPECIES_128;

  /** The slopes of this many rows stay in the cache while all columns pass by. */
  private static final int BLOCK_ROWS = 1_024;

  /** Fewer cells are summed before another thread has woken. */
  private static final int MIN_CELLS_OF_A_TASK = 40_000;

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

    if (tasks == 1) {
      sumRows(histogram, slopes, rows, node.start, node.end, workers);
      return;
    }
    long[][] parts = new long[tasks][];
    workers.forEach(
        tasks,
        task -> {
          parts[task] = task == 0 ? histogram : new long[size()];
          int start = node.start + (int) ((long) node.rowCount() * task / tasks);
          int end = node.start + (int) ((long) node.rowCount() * (task + 1) / tasks);
          sumRows(parts[task], slopes, rows, start, end, workers);
        });
    for (int task = 1; task < tasks; task++) {
      long[] part = parts[task];
      for (int index = 0; index < histogram.length; index++) {
        histogram[index] += part[index];
      }
    }
  }

  /** The sums over all rows of a histogram, which are those over the bins of any one column. */
  Slopes.Total total(long[] histogram) {
    long first = 0;
    long second = 0;
    for (int at = 0; at < offsets[1]; at += 2) {
      first += histogram[at];
      second += histogram[at + 1];
    }
    return new Slopes.Total(first, second);
  }

  /** Leaves the sums of the rows that are in the whole but not in the part. */
  static void subtract(long[] whole, long[] part) {
    for (int index = 0; index < whole.length; index++) {
      whole[index] -= part[index];
    }
  }

  /**
   * Gathering first keeps the waits for memory out of the loop that adds. So does clearing the bins
   * of each pack just before, which brings them into the cache.
   */
  private void sumRows(
      long[] histogram, long[] slopes, int[] rows, int start, int end, Workers workers) {
    int[] words = new int[Math.min(BLOCK_ROWS, end - start)];
    long[] pairs = new long[2 * words.length];
    for (int first = start; first < end; first += BLOCK_ROWS) {
      workers.checkCancelled();
      int count = Math.min(BLOCK_ROWS, end - first);
      gatherPairs(slopes, rows, first, count, pairs);
      for (int pack = 0; pack < packs.length; pack++) {
        if (first == start) {
          Arrays.fill(histogram, offsets[PACK * pack], offsets[PACK * (pack + 1)], 0);
        }
        gatherWords(packs[pack], rows, first, count, words);
        addPack(histogram, pairs, words, count, pack);
      }
    }
  }

  private static void gatherPairs(long[] slopes, int[] rows, int first, int count, long[] into) {
    for (int index = 0; index < count; index++) {
      int row = rows[first + index];
      into[2 * index] = slopes[2 * row];
      into[2 * index + 1] = slopes[2 * row + 1];
    }
  }

  private static void gatherWords(int[] pack, int[] rows, int first, int count, int[] into) {
    for (int index = 0; index < count; index++) {
      into[index] = pack[rows[first + index]];
    }
  }

  private void addPack(long[] sums, long[] pairs, int[] words, int count, int pack) {
    int offsetA = offsets[PACK * pack];
    int offsetB = offsets[PACK * pack + 1];
    int offsetC = offsets[PACK * pack + 2];
    int offsetD = offsets[PACK * pack + 3];
    for (int index = 0; index < count; index++) {
      int word = words[index];
      LongVector pair = LongVector.fromArray(PAIR, pairs, 2 * index);
      add(sums, offsetA + 2 * (word & 0xFF), pair);
      add(sums, offsetB + 2 * (word >>> 8 & 0xFF), pair);
      add(sums, offsetC + 2 * (word >>> 16 & 0xFF), pair);
      add(sums, offsetD + 2 * (word >>> 24), pair);
    }
  }

  private static void add(long[] sums, int at, LongVector pair) {
    LongVector.fromArray(PAIR, sums, at).add(pair).intoArray(sums, at);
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
