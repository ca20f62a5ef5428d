package dev.opflow.api.model;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Census;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How many rows of a column fall into each of some bins. Texts have categories, and all other types
 * have edges. No bin names a value that only a few rows have.
 *
 * @param edges rising; a bin holds the values above the edge before it, up to and with its own
 * @param counts one for each edge or category, and a last one for all other values
 * @param missing the number of empty cells
 */
public record Distribution(
    String column,
    ColumnType type,
    double[] edges,
    List<String> categories,
    long[] counts,
    long missing) {
  private static final int MAX_CATEGORIES = 100;

  /** Each column of a table without parts, in bins that suit it. Needs the whole table. */
  public static List<Distribution> of(Table table) {
    Batch sample = RowSample.of(table, Part.TRAIN, Percentiles.SAMPLED_ROWS).whole();
    List<Column> columns = table.schema().columns();
    List<Column> texts =
        columns.stream().filter(column -> column.type() == ColumnType.TEXT).toList();
    Iterator<Census> censuses = Census.of(table, texts, MAX_CATEGORIES).iterator();
    Map<String, Census> counted = new HashMap<>();
    texts.forEach(column -> counted.put(column.name(), censuses.next()));
    List<Distribution> bins =
        table
            .workers()
            .map(
                columns,
                column -> {
                  Census census = counted.get(column.name());
                  return census == null
                      ? empty(column, edgesFor(sample.numbers(column.reference())), List.of())
                      : empty(column, new double[0], commonest(census));
                });
    return count(bins, table);
  }

  /** No rows, in a bin for each of these categories. */
  public static Distribution ofCategories(String column, List<String> categories) {
    return empty(Column.of(column, ColumnType.TEXT), new double[0], categories);
  }

  /** A table's rows in the bins of these distributions, whose columns it has. */
  public static List<Distribution> count(List<Distribution> bins, Table table) {
    Workers workers = table.workers();
    return table.fold(
        batch -> workers.map(bins, bin -> bin.count(batch.values(bin.column))),
        (earlier, later) ->
            IntStream.range(0, bins.size())
                .mapToObj(index -> earlier.get(index).plus(later.get(index)))
                .toList());
  }

  /** The number of rows, with those that are empty. */
  public long rows() {
    return LongStream.of(counts).sum() + missing;
  }

  private Distribution count(Values cells) {
    long[] found =
        type == ColumnType.TEXT
            ? countTexts(Texts.from(cells))
            : new EdgeGrid(edges).count(cells.numbers());
    long empty = cells.size() - LongStream.of(found).sum();
    return new Distribution(column, type, edges, categories, found, empty);
  }

  private long[] countTexts(Texts cells) {
    Map<String, Integer> bins = new HashMap<>();
    categories.forEach(category -> bins.put(category, bins.size()));
    long[] found = new long[counts.length];
    for (int bin : cells.lookUp(text -> bins.getOrDefault(text, categories.size()))) {
      if (bin != Texts.MISSING) {
        found[bin]++;
      }
    }
    return found;
  }

  private Distribution plus(Distribution other) {
    long[] sums = new long[counts.length];
    Arrays.setAll(sums, bin -> counts[bin] + other.counts[bin]);
    return new Distribution(column, type, edges, categories, sums, missing + other.missing);
  }

  private static Distribution empty(Column column, double[] edges, List<String> categories) {
    long[] counts = new long[edges.length + categories.size() + 1];
    return new Distribution(column.name(), column.type(), edges, categories, counts, 0);
  }

  /**
   * Every second percentile, after an edge just below the least value, so that lower ones get a bin
   * of their own.
   */
  private static double[] edgesFor(double[] sample) {
    double[] percentiles = Percentiles.of(sample);
    return DoubleStream.concat(
            DoubleStream.of(percentiles).limit(1).map(Math::nextDown),
            IntStream.range(0, percentiles.length)
                .filter(index -> index % 2 == 0)
                .mapToDouble(index -> percentiles[index] + 0.0))
        .distinct()
        .toArray();
  }

  private static List<String> commonest(Census census) {
    return census.commonest(MAX_CATEGORIES).entrySet().stream()
        .filter(text -> text.getValue() >= Percentiles.CROWD)
        .map(Map.Entry::getKey)
        .toList();
  }
}
