package dev.opflow.prepare.fitting;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Summarises many columns in one pass over a table. */
public final class Summaries {
  private Summaries() {}

  /** Summarises each column batch by batch. The merge may change and return its first argument. */
  public static <S> List<S> fold(
      Table table, List<Column> columns, Function<Values, S> summarise, BinaryOperator<S> merge) {
    return table.fold(
        batch ->
            columns.stream().map(column -> summarise.apply(batch.values(column.name()))).toList(),
        (first, second) ->
            IntStream.range(0, columns.size())
                .mapToObj(index -> merge.apply(first.get(index), second.get(index)))
                .toList());
  }

  /** Summarises each column from all its cells at once, which come in pieces and are not copied. */
  public static <S> List<S> gather(
      Table table, List<Column> columns, Workers workers, Function<List<Values>, S> summarise) {
    return gather(table, columns, workers, (_, cells) -> summarise.apply(cells));
  }

  /** The same, for a summary that depends on the column. */
  public static <S> List<S> gather(
      Table table,
      List<Column> columns,
      Workers workers,
      BiFunction<Column, List<Values>, S> summarise) {
    List<List<Values>> pieces =
        fold(
            table,
            columns,
            values -> new ArrayList<>(List.of(values)),
            (first, second) -> {
              first.addAll(second);
              return first;
            });
    return workers.map(
        IntStream.range(0, columns.size()).boxed().toList(),
        index -> summarise.apply(columns.get(index), pieces.get(index)));
  }

  /** Adds up, over all batches, that many arrays: those that a batch gives for each index. */
  public static double[][] sums(
      Table table, int count, Function<Batch, IntFunction<double[]>> summarise) {
    return table.fold(
        batch ->
            IntStream.range(0, count).mapToObj(summarise.apply(batch)).toArray(double[][]::new),
        Summaries::add);
  }

  /** Adds the second arrays to the first, and returns those. */
  public static double[][] add(double[][] totals, double[][] more) {
    for (int index = 0; index < totals.length; index++) {
      add(totals[index], more[index]);
    }
    return totals;
  }

  /** Adds the second array to the first. */
  public static void add(double[] total, double[] more) {
    for (int index = 0; index < total.length; index++) {
      total[index] += more[index];
    }
  }
}
