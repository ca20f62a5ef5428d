package dev.opflow.prepare.features;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Census;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.prepare.fitting.Edges;
import dev.opflow.prepare.fitting.Ladder;
import dev.opflow.prepare.fitting.Summaries;
import dev.opflow.prepare.fitting.Target;
import dev.opflow.prepare.fitting.Vocabulary;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How much each column says about the label, in nats. Numbers are grouped into ranges, and a gap
 * counts as a value. What chance alone would show, (r − 1)(c − 1) / 2n by Miller and Madow, is
 * taken off, so that many categories are no advantage.
 */
final class MutualInformation {
  /** Rarer categories are pooled. */
  private static final int MIN_ROWS_OF_A_CATEGORY = 5;

  private static final int MAX_CATEGORIES = 1_000;
  private static final int MAX_RANGES = 16;

  private MutualInformation() {}

  /** Sorts cells into a few levels. */
  private record Levels(int count, Portable<Values, int[]> ofCells) {
    static Levels of(Vocabulary vocabulary) {
      return new Levels(vocabulary.size(), vocabulary::encode);
    }

    static Levels of(Ladder edges) {
      return new Levels(
          edges.rungs().length + 2,
          cells -> {
            int[] levels = edges.atOrBelow(cells.numbers());
            for (int row = 0; row < levels.length; row++) {
              levels[row]++; // Gaps become level 0.
            }
            return levels;
          });
    }
  }

  static double[] of(Table rows, List<Column> columns, Target target, Workers workers) {
    Levels label =
        target.task() == Task.CLASSES
            ? Levels.of(Vocabulary.of(target.classes(rows).names()))
            : levels(rows, List.of(target.column()), workers).getFirst();
    List<Levels> levels = levels(rows, columns, workers);
    double[][] counts =
        Summaries.sums(
            rows,
            columns.size(),
            batch -> {
              int[] labels = label.ofCells().apply(batch.values(target.column().name()));
              return index ->
                  crossCount(
                      levels.get(index),
                      batch.values(columns.get(index).name()),
                      labels,
                      label.count());
            });
    return Stream.of(counts).mapToDouble(table -> information(table, label.count())).toArray();
  }

  private static List<Levels> levels(Table rows, List<Column> columns, Workers workers) {
    int ranges =
        Math.clamp(
            (long) Math.sqrt((double) rows.rowCount() / MIN_ROWS_OF_A_CATEGORY), 2, MAX_RANGES);
    Predicate<Column> isText = column -> column.type() == ColumnType.TEXT;
    Iterator<Census> texts =
        Census.of(rows, columns.stream().filter(isText).toList(), MAX_CATEGORIES).iterator();
    Iterator<double[]> edges =
        Edges.ofEqualCounts(
                rows, columns.stream().filter(isText.negate()).toList(), ranges, workers)
            .iterator();
    List<Levels> levels = new ArrayList<>();
    for (Column column : columns) {
      levels.add(
          isText.test(column)
              ? Levels.of(common(texts.next()))
              : Levels.of(new Ladder(edges.next())));
    }
    return levels;
  }

  private static Vocabulary common(Census census) {
    return Vocabulary.of(
        census.commonest(MAX_CATEGORIES).entrySet().stream()
            .filter(category -> category.getValue() >= MIN_ROWS_OF_A_CATEGORY)
            .map(Map.Entry::getKey)
            .toList());
  }

  private static double[] crossCount(Levels levels, Values cells, int[] labels, int labelCount) {
    int[] ofRow = levels.ofCells().apply(cells);
    int[] counts = new int[levels.count() * labelCount];
    for (int row = 0; row < labels.length; row++) {
      counts[ofRow[row] * labelCount + labels[row]]++;
    }
    return IntStream.of(counts).asDoubleStream().toArray();
  }

  /** I(X; Y) = H(X) + H(Y) − H(X, Y). */
  private static double information(double[] joint, int labelCount) {
    double[] ofLevel = new double[joint.length / labelCount];
    double[] ofLabel = new double[labelCount];
    for (int cell = 0; cell < joint.length; cell++) {
      ofLevel[cell / labelCount] += joint[cell];
      ofLabel[cell % labelCount] += joint[cell];
    }
    double rows = DoubleStream.of(ofLabel).sum();
    double chance = (occupied(ofLevel) - 1.0) * (occupied(ofLabel) - 1.0) / (2 * rows);
    return Math.max(
        0, entropy(ofLevel, rows) + entropy(ofLabel, rows) - entropy(joint, rows) - chance);
  }

  private static long occupied(double[] counts) {
    return DoubleStream.of(counts).filter(count -> count > 0).count();
  }

  private static double entropy(double[] counts, double rows) {
    return -DoubleStream.of(counts)
        .filter(count -> count > 0)
        .map(count -> count / rows * Math.log(count / rows))
        .sum();
  }
}
