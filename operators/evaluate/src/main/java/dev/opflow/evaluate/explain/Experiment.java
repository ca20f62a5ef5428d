package dev.opflow.evaluate.explain;

import dev.opflow.api.model.Input;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Values;
import dev.opflow.prepare.fitting.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows in which some inputs are changed. Only the features made from those are made again. */
final class Experiment {
  /** More inputs than this are shuffled in so many groups, of which the strongest go on. */
  private static final int GROUPS = 64;

  private static final int GROUPS_KEPT = 16;

  private final Probe probe;
  private final Batch rows;
  private final Function<Map<String, Values>, double[][]> varying;
  private final double[][] answers;
  private final int[] decided;

  Experiment(Probe probe, Batch rows) {
    this.probe = probe;
    this.rows = rows;
    Batch features = probe.prepare(rows);
    this.varying = probe.varying(features);
    this.answers = probe.answerPrepared(features);
    this.decided = probe.decide(answers);
  }

  int rowCount() {
    return rows.rowCount();
  }

  /** An input's real cells. */
  Values cells(Input input) {
    return rows.values(input.name());
  }

  /** The answers for the real rows. */
  double[][] answers() {
    return answers;
  }

  /** The answers with other cells in one input. */
  double[][] answersWith(Input input, Values cells) {
    return answersWith(Map.of(input.name(), cells));
  }

  private double[][] answersWith(Map<String, Values> cellsByInput) {
    return varying.apply(probe.prepareChanged(rows, cellsByInput));
  }

  /**
   * How far apart two answers are in each row: in the number, or in the predicted class's
   * probability.
   */
  double[] distances(double[][] one, double[][] other) {
    double[] distances = new double[decided.length];
    Arrays.setAll(distances, row -> Math.abs(one[decided[row]][row] - other[decided[row]][row]));
    return distances;
  }

  /** How far each row's answer moves when the inputs' cells are put in that order. */
  double[] distancesWhenShuffled(List<Input> inputs, int[] order) {
    Map<String, Values> shuffled = new LinkedHashMap<>();
    inputs.forEach(input -> shuffled.put(input.name(), cells(input).take(order)));
    return distances(answers, answersWith(shuffled));
  }

  /**
   * Of these inputs, the few that move the answers most when shuffled. It needs no labels. Each try
   * scores whole rows, so trying many inputs one by one would take the square of their number.
   */
  List<Input> strongest(List<Input> inputs, int count, long seed) {
    int[] order = Shuffle.ofRange(rowCount(), new SplittableRandom(seed));
    List<Input> left = inputs;
    while (left.size() > GROUPS) {
      left = inStrongest(deal(left), GROUPS_KEPT, order);
    }
    return inStrongest(left.stream().map(List::of).toList(), count, order);
  }

  private List<Input> inStrongest(List<List<Input>> groups, int count, int[] order) {
    List<Double> moves =
        probe
            .workers()
            .map(groups, group -> Moments.of(distancesWhenShuffled(group, order)).mean());
    return IntStream.of(Ordering.falling(moves.stream().mapToDouble(Double::doubleValue).toArray()))
        .limit(count)
        .mapToObj(groups::get)
        .flatMap(List::stream)
        .toList();
  }

  /** Neighbours go to different groups, since their effects are the likeliest to cancel. */
  private static List<List<Input>> deal(List<Input> inputs) {
    List<List<Input>> groups = Stream.<List<Input>>generate(ArrayList::new).limit(GROUPS).toList();
    for (int place = 0; place < inputs.size(); place++) {
      groups.get(place % GROUPS).add(inputs.get(place));
    }
    return groups;
  }
}
