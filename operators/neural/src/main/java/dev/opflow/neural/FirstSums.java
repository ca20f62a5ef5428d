package dev.opflow.neural;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Values;
import dev.opflow.learning.encoding.EncodedRows;
import dev.opflow.learning.encoding.Excerpts;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.network.Perceptron;
import java.util.List;
import java.util.Map;

/**
 * What the first layers of a team make of some rows. They are linear, so other cells in a few
 * columns only add the weighted changes of those columns' inputs.
 */
final class FirstSums {
  private final List<Perceptron> networks;
  private final Excerpts excerpts;
  private final Batch features;
  private final Workers workers;

  /** For each network, a row of sums for each row. */
  private final List<FloatMatrix> sums;

  FirstSums(Ensemble.Team team, Batch features, Workers workers) {
    this.networks = team.networks();
    this.excerpts = new Excerpts(team.encoding());
    this.features = features;
    this.workers = workers;
    EncodedRows rows = team.encoding().encode(List.of(features), workers);
    this.sums = networks.stream().map(network -> sums(network, rows, workers)).toList();
  }

  /**
   * Whether the sums take less room, and less time to read, than the inputs that they stand for.
   */
  static boolean pays(Ensemble.Team team) {
    return team.encoding().width() > team.networks().getFirst().layers().getFirst().units();
  }

  /** Adds a share of each network's outputs for the rows with these changes to the totals. */
  void addOutputs(Map<String, Values> changes, double share, double[][] totals) {
    Excerpts.Excerpt excerpt = excerpts.of(changes.keySet());
    EncodedRows before = excerpt.encoding().encode(List.of(features), workers);
    EncodedRows after =
        excerpt.encoding().encode(List.of(Batch.of(features.rowCount(), changes)), workers);
    List<Perceptron> narrowed =
        networks.stream().map(network -> network.from(excerpt.inputs())).toList();
    Ensemble.inBlocks(
        features.rowCount(),
        workers,
        (from, to) -> {
          Perceptron.Inputs moves = difference(after, before);
          for (int network = 0; network < narrowed.size(); network++) {
            narrowed.get(network).addOutputs(moves, sums.get(network), from, to, share, totals);
          }
        });
  }

  /** For one thread alone. */
  private static Perceptron.Inputs difference(EncodedRows after, EncodedRows before) {
    float[] earlier = new float[before.width()];
    return (row, into, offset) -> {
      after.copyInputs(row, into, offset);
      before.copyInputs(row, earlier, 0);
      for (int input = 0; input < earlier.length; input++) {
        into[offset + input] -= earlier[input];
      }
    };
  }

  private static FloatMatrix sums(Perceptron network, EncodedRows rows, Workers workers) {
    Perceptron.Dense first = network.layers().getFirst();
    Perceptron alone = new Perceptron(List.of(first), network.activation());
    double[][] byUnit = new double[first.units()][rows.rowCount()];
    FloatMatrix sums = FloatMatrix.of(rows.rowCount(), first.units());
    Ensemble.inBlocks(
        rows.rowCount(),
        workers,
        (from, to) -> {
          alone.addOutputs(rows, from, to, 1, byUnit);
          for (int unit = 0; unit < byUnit.length; unit++) {
            for (int row = from; row < to; row++) {
              sums.set(row, unit, (float) byUnit[unit][row]);
            }
          }
        });
    return sums;
  }
}
