package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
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

  static Pairs of(List<String> names, Correlations found, Workers workers) {
    int width = names.size();
    int[] firsts = new int[width * (width - 1) / 2];
    int[] seconds = new int[firsts.length];
    long[] weakness = new long[firsts.length];
    int count = 0;
    for (int first = 0; first < width; first++) {
      for (int second = first + 1; second < width; second++) {
        double correlation = found.values()[first][second];
        if (!Double.isNaN(correlation)) {
          firsts[count] = first;
          seconds[count] = second;
          weakness[count++] = Keys.of(-Math.abs(correlation));
        }
      }
    }
    int[] order = Ordering.of(count, List.of(weakness), workers);
    return new Pairs(
        names,
        found,
        IntStream.of(order).map(pair -> firsts[pair]).toArray(),
        IntStream.of(order).map(pair -> seconds[pair]).toArray());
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
