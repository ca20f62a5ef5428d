package dev.opflow.evaluate.explain;

import dev.opflow.api.model.Input;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Values;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.Shuffle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Rows in which one input at a time is changed. Only the features made from it are made again. */
final class Experiment {
  private final Probe probe;
  private final Batch rows;
  private final Batch features;
  private final double[][] answers;
  private final int[] decided;
  private final Map<String, List<Column>> featuresBySource = new HashMap<>();

  Experiment(Probe probe, Batch rows) {
    this.probe = probe;
    this.rows = rows;
    this.features = probe.prepare(rows);
    this.answers = probe.answerPrepared(features);
    this.decided = probe.decide(answers);
    for (Column feature : probe.model().signature().features()) {
      for (Column source : feature.sources()) {
        featuresBySource.computeIfAbsent(source.name(), _ -> new ArrayList<>()).add(feature);
      }
    }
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
    List<Column> affected =
        input.column().sources().stream()
            .flatMap(source -> featuresBySource.getOrDefault(source.name(), List.of()).stream())
            .distinct()
            .toList();
    Batch remade = new Replay(probe.schema(), affected).apply(rows.with(input.name(), cells));
    Map<String, Values> changes = new HashMap<>();
    affected.forEach(feature -> changes.put(feature.name(), remade.values(feature.name())));
    return probe.answerPrepared(features.with(changes));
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

  /** How far each row's answer moves when the input's cells are put in that order. */
  double[] distancesWhenShuffled(Input input, int[] order) {
    return distances(answers, answersWith(input, cells(input).take(order)));
  }

  /** Of these inputs, the few that move the answers most when shuffled. It needs no labels. */
  List<Input> strongest(List<Input> inputs, int count, long seed) {
    int[] order = Shuffle.ofRange(rowCount(), new SplittableRandom(seed));
    List<Double> moves =
        probe
            .workers()
            .map(inputs, input -> Moments.of(distancesWhenShuffled(input, order)).mean());
    return IntStream.range(0, inputs.size())
        .boxed()
        .sorted(Comparator.comparingDouble(index -> -moves.get(index)))
        .limit(count)
        .map(inputs::get)
        .toList();
  }
}
