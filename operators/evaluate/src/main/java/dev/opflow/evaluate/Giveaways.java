package dev.opflow.evaluate;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Distinct;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.explore.group.Pieces;
import dev.opflow.prepare.roles.Operands;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Finds features that tell the label, on their own or as {@link Operands}. With a sample of rows in
 * the order of a feature that does so alone, neighbours have the same label, or nearly the same.
 */
final class Giveaways {
  private static final int SURVEYED_ROWS = 10_000;
  private static final int SAMPLED_ROWS = 500;
  private static final int MIN_ROWS = 50;

  /** Below so many rows outside the commonest class, a feature may part the classes by chance. */
  private static final int MIN_OTHER_ROWS = 15;

  /** Neighbours differ by at most this share of what two random rows do. */
  private static final double CLOSE = 0.01;

  /** Values that most rows share with another can be judged without an order. */
  private static final double MOST = 0.8;

  private final boolean ofClasses;

  /** For each row of the sample, the index of its class or the rank of its number. */
  private final int[] labels;

  /** The mean difference between two random rows. */
  private final double chance;

  /** The total difference between neighbours in the order of the label itself. */
  private final double unavoidable;

  private Giveaways(boolean ofClasses, int[] labels) {
    this.ofClasses = ofClasses;
    this.labels = labels;
    int[] sorted = labels.clone();
    Arrays.sort(sorted);
    double steps = 0;
    double shuffled = 0;
    for (int row = 1; row < labels.length; row++) {
      steps += difference(sorted[row - 1], sorted[row]);
      shuffled += difference(labels[row - 1], labels[row]);
    }
    this.unavoidable = steps;
    this.chance = shuffled / (labels.length - 1);
  }

  static void check(Table table, ScoredColumns columns, List<Column> features, Fitting fitting) {
    boolean ofClasses = columns.task() == Task.CLASSES;
    Batch sample = sample(table, columns.actual(), ofClasses, new SplittableRandom(fitting.seed()));
    if (sample.rowCount() < MIN_ROWS) {
      return;
    }
    Values labels = sample.values(columns.actual().name());
    int[] codes = Distinct.of(labels).codes();
    if (codes.length - IntStream.of(sizes(codes)).max().orElseThrow() < MIN_OTHER_ROWS) {
      return;
    }
    Giveaways search = new Giveaways(ofClasses, ofClasses ? codes : ranks(labels));
    List<Boolean> telling =
        fitting.workers().map(features, feature -> search.tells(sample.values(feature.name())));
    List<String> names =
        IntStream.range(0, features.size())
            .filter(telling::get)
            .mapToObj(index -> features.get(index).name())
            .toList();
    if (!names.isEmpty()) {
      fitting.notice(
          "%s%s alone gives \"%s\" away almost perfectly. If it is only known after the fact, the scores are too good to be true: ignore it in Set roles."
              .formatted(
                  names.size() > 1 ? "Each of " : "The feature ",
                  Wording.some(names),
                  columns.actual().name()));
    }
    List<Column> others = features.stream().filter(other -> !names.contains(other.name())).toList();
    List<String> operands = Operands.among(sample, columns.actual(), others);
    if (!operands.isEmpty()) {
      fitting.notice(
          "Plain arithmetic on %s gives \"%s\" away. If they are only known after the fact, the scores are too good to be true: ignore them in Set roles."
              .formatted(Wording.some(operands), columns.actual().name()));
    }
  }

  private boolean tells(Values feature) {
    long[] keys = Keys.of(feature);
    int[] order = Ordering.of(keys.length, List.of(keys), Workers.SERIAL);
    double betweenAll = 0;
    double betweenEqual = 0;
    int equalPairs = 0;
    for (int place = 1; place < order.length; place++) {
      int one = order[place - 1];
      int next = order[place];
      double difference = difference(labels[one], labels[next]);
      betweenAll += difference;
      if (keys[one] == keys[next]) {
        betweenEqual += difference;
        equalPairs++;
      }
    }
    boolean byValue =
        equalPairs >= MOST * order.length && betweenEqual < CLOSE * chance * equalPairs;
    boolean byOrder =
        feature.type() != ColumnType.TEXT
            && chance * order.length > 2 * unavoidable
            && betweenAll - unavoidable < CLOSE * (chance * order.length - unavoidable);
    return byValue || byOrder;
  }

  private double difference(int one, int other) {
    double distance = one - other;
    return ofClasses ? Math.min(1, Math.abs(distance)) : distance * distance;
  }

  /** Equal cells share a rank. */
  private static int[] ranks(Values values) {
    long[] keys = Keys.of(values);
    long[] sorted = keys.clone();
    Arrays.sort(sorted);
    int[] ranks = new int[keys.length];
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] = Arrays.binarySearch(sorted, keys[row]);
    }
    return ranks;
  }

  private static int[] sizes(int[] codes) {
    int[] sizes = new int[codes.length];
    for (int code : codes) {
      sizes[code]++;
    }
    return sizes;
  }

  /** Labelled rows in random order. No class fills more than half, so that a rare one is seen. */
  private static Batch sample(
      Table table, Column label, boolean ofClasses, SplittableRandom random) {
    long[] surveyed =
        Pieces.scattered(table.rowCount(), ofClasses ? SURVEYED_ROWS : 2 * SAMPLED_ROWS, random);
    Batch labels = Pieces.take(table.withSchema(Schema.of(label)), surveyed);
    int[] codes = Distinct.of(labels.values(label.name())).codes();
    int[] taken = new int[codes.length];
    long[] chosen = new long[SAMPLED_ROWS];
    int count = 0;
    for (int row : Shuffle.ofRange(codes.length, random)) {
      if (count < SAMPLED_ROWS && codes[row] >= 0 && taken[codes[row]]++ < SAMPLED_ROWS / 2) {
        chosen[count++] = surveyed[row];
      }
    }
    Arrays.sort(chosen, 0, count);
    return Pieces.take(table, Arrays.copyOf(chosen, count)).take(Shuffle.ofRange(count, random));
  }
}
