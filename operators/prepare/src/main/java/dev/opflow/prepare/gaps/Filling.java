package dev.opflow.prepare.gaps;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.Quantiles;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What fills the gaps of a column.
 *
 * @param gaps the number of empty cells among the training rows
 * @param value one cell of the type that the column gets; missing if nothing could be learned
 */
record Filling(Column column, long gaps, Values value) {
  /** Beyond this, a double no longer holds every whole number. */
  private static final double MAX_EXACT = 0x1p53;

  private static final int[] NO_ROW = {-1};

  static Filling find(Impute.Settings settings, Column column, List<Values> cells) {
    long gaps = cells.stream().mapToLong(Values::missingCount).sum();
    boolean hasOrder = column.type() != ColumnType.TEXT && column.type() != ColumnType.BOOLEAN;
    Values value =
        switch (settings.method()) {
          case CONSTANT -> Constant.of(settings.value(), column);
          case MODE -> mostFrequent(cells);
          case MEAN -> hasOrder ? asCell(mean(cells), cells) : mostFrequent(cells);
          case MEDIAN -> hasOrder ? asCell(median(cells), cells) : mostFrequent(cells);
        };
    return new Filling(column, gaps, value);
  }

  String shown() {
    return value instanceof Numbers(double[] numbers)
        ? Wording.number(numbers[0])
        : requireNonNullElse(value.text(0), "");
  }

  private static double mean(List<Values> cells) {
    return cells.stream()
        .map(piece -> Moments.of(piece.numbers()))
        .reduce(Moments::merge)
        .orElseThrow()
        .mean();
  }

  private static double median(List<Values> cells) {
    return DoubleStream.of(Quantiles.of(cells, 0.5)).findFirst().orElse(Double.NaN);
  }

  /** Times, and integers that would lose digits as numbers, get the nearest value of their type. */
  private static Values asCell(double average, List<Values> cells) {
    ColumnType type = cells.getFirst().type();
    if (type == ColumnType.NUMBER
        || (type == ColumnType.INTEGER && cells.stream().allMatch(Filling::isExact))) {
      return Numbers.of(average);
    }
    return new Longs(
        type, new long[] {Double.isNaN(average) ? Longs.MISSING : Math.round(average)});
  }

  private static boolean isExact(Values integers) {
    for (long integer : ((Longs) integers).longs()) {
      if (integer != Longs.MISSING && Math.abs((double) integer) >= MAX_EXACT) {
        return false;
      }
    }
    return true;
  }

  /** Of several values that are as frequent, the least. */
  private static Values mostFrequent(List<Values> cells) {
    Values all = Values.concat(cells);
    if (all.missingCount() == all.size()) {
      return all.take(NO_ROW);
    }
    if (all instanceof Texts texts) {
      return mostFrequent(texts);
    }
    long[] keys = Keys.of(all);
    long[] sorted = keys.clone();
    Arrays.sort(sorted); // Missing cells sort first.
    long commonest = longestRun(sorted, all.missingCount());
    return all.take(
        IntStream.range(0, keys.length).filter(row -> keys[row] == commonest).limit(1).toArray());
  }

  private static Texts mostFrequent(Texts texts) {
    String[] dictionary = texts.dictionary();
    int[] counts = new int[dictionary.length];
    for (int code : texts.codes()) {
      if (code != Texts.MISSING) {
        counts[code]++;
      }
    }
    int most = IntStream.of(counts).max().orElseThrow();
    return Texts.of(
        IntStream.range(0, counts.length)
            .filter(code -> counts[code] == most)
            .mapToObj(code -> dictionary[code])
            .min(Comparator.naturalOrder())
            .orElseThrow());
  }

  /** The key of the first of the longest runs. A longer run also covers the key that far back. */
  private static long longestRun(long[] sorted, int start) {
    long best = sorted[start];
    int length = 1;
    for (int index = start + 1; index < sorted.length; index++) {
      if (sorted[index] == sorted[index - length]) {
        best = sorted[index];
        length++;
      }
    }
    return best;
  }
}
