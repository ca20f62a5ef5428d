package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.evaluate.explore.group.Pieces;
import dev.opflow.evaluate.explore.group.TextSizes;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.Quantiles;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Gatherers;

/**
 * The figures of one column.
 *
 * @param count the cells that are not empty
 * @param numbers of a column of numbers or dates that has finite ones
 * @param commonest of a column of text or booleans that has values
 */
record Profile(
    Column column,
    long count,
    long missing,
    long distinct,
    Optional<Figures> numbers,
    Optional<Commonest> commonest) {

  /**
   * Figures of the finite numbers.
   *
   * @param deviation that of a sample, with n − 1 degrees of freedom
   * @param quantiles the least, the three quartiles and the greatest
   */
  record Figures(long finite, double mean, double deviation, double[] quantiles) {}

  record Commonest(String value, long frequency) {}

  static List<Profile> ofEach(Table table, List<Column> columns) {
    Workers workers = table.workers();
    if (table.spread().isEmpty() || columns.isEmpty()) {
      return workers.map(columns, column -> of(table, column));
    }
    // Each machine is dealt all the cells of some neighbouring columns.
    Spread<List<Batch>> partitions = table.spread().get();
    int each = Math.ceilDiv(columns.size(), partitions.size());
    List<Schema> shares =
        columns.stream().gather(Gatherers.windowFixed(each)).map(Schema::of).toList();
    return partitions
        .exchange(
            shares.size(),
            (_, batches) ->
                shares.stream().map(share -> Table.of(share, batches, workers).batches()).toList())
        .gather(
            (index, pieces) -> {
              Schema share = shares.get(index);
              List<Batch> batches = pieces.stream().flatMap(List::stream).toList();
              return ofEach(Table.of(share, batches, workers), share.columns());
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static Profile of(Table table, Column column) {
    long missing = Pieces.gaps(table, column);
    long count = table.rowCount() - missing;
    if (column.type() == ColumnType.TEXT || column.type() == ColumnType.BOOLEAN) {
      TextSizes sizes = TextSizes.of(table, column, Optional.empty());
      Optional<Commonest> commonest =
          sizes.largest(1).stream()
              .findFirst()
              .map(top -> new Commonest(top.text(), (long) top.size()));
      return new Profile(column, count, missing, sizes.count(), Optional.empty(), commonest);
    }
    List<Values> pieces = Pieces.of(table, column);
    return new Profile(
        column, count, missing, DistinctCount.of(pieces), figures(pieces), Optional.empty());
  }

  private static Optional<Figures> figures(List<Values> cells) {
    List<Values> pieces =
        cells.stream().<Values>map(piece -> new Numbers(piece.numbers())).toList();
    Moments moments =
        pieces.stream()
            .map(piece -> Moments.of(piece.numbers()))
            .reduce(Moments::merge)
            .orElseThrow();
    if (moments.count() == 0) {
      return Optional.empty();
    }
    double[] quartiles = Quantiles.of(pieces, 0.25, 0.5, 0.75);
    return Optional.of(
        new Figures(
            moments.count(),
            moments.mean(),
            Math.sqrt(moments.squares() / (double) (moments.count() - 1)),
            new double[] {moments.min(), quartiles[0], quartiles[1], quartiles[2], moments.max()}));
  }

  boolean hasInfinite() {
    return column.type() == ColumnType.NUMBER && numbers.map(Figures::finite).orElse(0L) < count;
  }

  /** A figure of a column of numbers; NaN for any other. */
  double figure(ToDoubleFunction<Figures> which) {
    return numbers
        .filter(_ -> column.type().isNumeric())
        .map(which::applyAsDouble)
        .orElse(Double.NaN);
  }

  /** One of the five quantiles of a column of dates or timestamps, as text. */
  Optional<String> moment(int quantile) {
    return numbers
        .filter(_ -> !column.type().isNumeric())
        .map(
            figures -> Spelling.ofNumber(column.type(), Math.floor(figures.quantiles()[quantile])));
  }
}
