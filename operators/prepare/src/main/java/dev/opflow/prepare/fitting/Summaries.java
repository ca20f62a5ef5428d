package dev.opflow.prepare.fitting;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Summarises many columns in one pass over a table. */
public final class Summaries {
  private Summaries() {}

  /** Summarises each column batch by batch. The merge may change and return its first argument. */
  public static <S> List<S> fold(
      Table table, List<Column> columns, Portable<Values, S> summarise, BinaryOperator<S> merge) {
    if (columns.isEmpty()) {
      return List.of();
    }
    List<String> names = columns.stream().map(Column::name).toList();
    Workers workers = table.workers();
    return table.fold(
        batch -> workers.map(names, name -> summarise.apply(batch.values(name))),
        (first, second) ->
            IntStream.range(0, columns.size())
                .mapToObj(index -> merge.apply(first.get(index), second.get(index)))
                .toList());
  }

  /** Adds the later items to the earlier ones, and returns those. */
  public static <T> List<T> append(List<T> earlier, List<T> later) {
    earlier.addAll(later);
    return earlier;
  }

  /** Adds up, over all batches, that many arrays: those that a batch gives for each index. */
  public static double[][] sums(
      Table table, int count, Portable<Batch, IntFunction<double[]>> summarise) {
    Workers workers = table.workers();
    return table.fold(
        batch -> {
          IntFunction<double[]> ofIndex = summarise.apply(batch);
          double[][] sums = new double[count][];
          workers.forEach(count, index -> sums[index] = ofIndex.apply(index));
          return sums;
        },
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
