package dev.opflow.api.model;

import dev.opflow.api.table.Census;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/**
 * A column that a model reads, as the user had it before any fitted step, with the values that it
 * took in training.
 *
 * @param percentiles from the least value to the greatest, with rare values rounded; none for text
 * @param counts how often each text or category occurs, the commonest first; of ids and names, only
 *     a few
 * @param unlistedRows how many rows have a text that the counts leave out
 * @param isCategory whether the model tells the values apart, so that a new one means nothing to it
 */
public record Input(
    Column column,
    double[] percentiles,
    Map<String, Long> counts,
    long unlistedRows,
    boolean isCategory) {

  /** The column's name. */
  public String name() {
    return column.name();
  }

  /** The median, or the commonest text, as one cell. */
  public Values typical() {
    return at(isText() ? 0 : 0.5);
  }

  /**
   * The values below which these fractions of the training rows lie, so evenly spread fractions
   * give a fair sample. Texts are in order of frequency. The cells are missing if all were.
   */
  public Values at(double... fractions) {
    if (isText()) {
      return textsAt(fractions);
    }
    return cells(DoubleStream.of(fractions).map(this::numberAt).toArray());
  }

  /** These numbers as cells of the column's type, which is not text; rounded if they must be. */
  public Values cells(double[] numbers) {
    if (column.type() == ColumnType.NUMBER) {
      return new Numbers(numbers);
    }
    long[] whole = new long[numbers.length];
    Arrays.setAll(
        whole, row -> Double.isNaN(numbers[row]) ? Longs.MISSING : Math.round(numbers[row]));
    return new Longs(column.type(), whole);
  }

  /** The number below which that fraction of the training rows lies; NaN for text. */
  public double numberAt(double fraction) {
    return percentiles.length == 0
        ? Double.NaN
        : percentiles[(int) Math.round(fraction * (percentiles.length - 1))];
  }

  /**
   * This input without the texts that only a few rows have.
   *
   * @param isNeeded tells the texts that stay even so
   */
  public Input withoutSingleRows(Predicate<String> isNeeded) {
    Map<String, Long> kept = new LinkedHashMap<>(counts);
    kept.entrySet()
        .removeIf(text -> text.getValue() < Percentiles.CROWD && !isNeeded.test(text.getKey()));
    return new Input(
        column,
        percentiles,
        Collections.unmodifiableMap(kept),
        unlistedRows + rows(counts) - rows(kept),
        isCategory);
  }

  /** The texts that the {@link #counts} lack, with their number of cells. */
  Map<String, Long> unknownAmong(Texts cells) {
    List<String> unknown = new ArrayList<>();
    int[] places =
        cells.lookUp(
            text -> {
              if (counts.containsKey(text)) {
                return -1;
              }
              unknown.add(text);
              return unknown.size() - 1;
            });
    Map<String, Long> found = new LinkedHashMap<>();
    for (int place : places) {
      if (place >= 0) {
        found.merge(unknown.get(place), 1L, Long::sum);
      }
    }
    return found;
  }

  /** Each text takes a stretch of the fractions that is as long as its share of the rows. */
  private Texts textsAt(double[] fractions) {
    String[] texts = counts.keySet().toArray(String[]::new);
    double[] ends = counts.values().stream().mapToDouble(Long::doubleValue).toArray();
    for (int index = 1; index < ends.length; index++) {
      ends[index] += ends[index - 1];
    }
    long rows = rows(counts);
    int[] codes =
        DoubleStream.of(fractions)
            .mapToInt(fraction -> Math.abs(Arrays.binarySearch(ends, fraction * rows) + 1))
            .map(code -> Math.min(code, texts.length - 1))
            .toArray();
    return new Texts(codes, texts).renumbered();
  }

  private static long rows(Map<String, Long> counts) {
    return Census.of(counts).filled();
  }

  private boolean isText() {
    return column.type() == ColumnType.TEXT;
  }
}
