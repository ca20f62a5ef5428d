package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Each pair of columns that has a correlation, from the strongest down. */
record Pairs(List<String> names, Correlations found, int[] firsts, int[] seconds) {
  static final Schema SCHEMA =
      Schema.of(
          Column.of("column", ColumnType.TEXT),
          Column.of("other", ColumnType.TEXT),
          Column.of("correlation", ColumnType.NUMBER),
          Column.of("rows", ColumnType.INTEGER));

  static Pairs of(List<String> names, Correlations found) {
    int width = names.size();
    double[] weakness = new double[width * width];
    Arrays.setAll(
        weakness,
        cell ->
            cell / width < cell % width
                ? -Math.abs(found.values()[cell / width][cell % width])
                : Double.NaN);
    int[] cells = Ranks.order(weakness);
    return new Pairs(
        names,
        found,
        IntStream.of(cells).map(cell -> cell / width).toArray(),
        IntStream.of(cells).map(cell -> cell % width).toArray());
  }

  int count() {
    return firsts.length;
  }

  double correlation(int pair) {
    return found.values()[firsts[pair]][seconds[pair]];
  }

  private long rows(int pair) {
    return found.rows()[firsts[pair]][seconds[pair]];
  }

  Batch table() {
    String[] dictionary = names.toArray(String[]::new);
    return Batch.of(
        count(),
        Map.of(
            "column", new Texts(firsts, dictionary),
            "other", new Texts(seconds, dictionary),
            "correlation",
                new Numbers(IntStream.range(0, count()).mapToDouble(this::correlation).toArray()),
            "rows", Longs.of(IntStream.range(0, count()).mapToLong(this::rows).toArray())));
  }

  /** Up to that many columns in their own order: those wanted, and those of the strongest pairs. */
  int[] strongestColumns(IntStream wanted, int limit) {
    Set<Integer> chosen = new TreeSet<>(wanted.boxed().toList());
    for (int place = 0; place < 2 * count() && chosen.size() < limit; place++) {
      chosen.add(place % 2 == 0 ? firsts[place / 2] : seconds[place / 2]);
    }
    for (int column = 0; column < names.size() && chosen.size() < limit; column++) {
      chosen.add(column);
    }
    return chosen.stream().mapToInt(Integer::intValue).toArray();
  }
}
