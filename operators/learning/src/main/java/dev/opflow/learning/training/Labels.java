package dev.opflow.learning.training;

import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Values;
import dev.opflow.learning.encoding.Target;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * What each row of a training should give, and its own weight, in the order of {@link Examples}.
 *
 * @param fitCount the number of real and added rows
 */
record Labels(Target target, float[] targets, double[] rowWeights, int fitCount) {
  /**
   * Reads them.
   *
   * @throws ProblemException if a row's weight or label is unusable
   */
  static Labels of(Training training, Target target) {
    List<Batch> batches = Examples.batchesOf(training);
    return new Labels(
        target,
        targets(training, target, batches),
        rowWeights(training.weight(), batches),
        (int) (training.rows().rowCount() + training.addedRows().rowCount()));
  }

  static double[] rowWeights(Optional<Column> source, List<Batch> batches) {
    if (source.isEmpty()) {
      double[] ones = new double[batches.stream().mapToInt(Batch::rowCount).sum()];
      Arrays.fill(ones, 1);
      return ones;
    }
    String column = source.get().name();
    double[] weights = Batch.concat(batches).values(column).numbers().clone();
    for (double weight : weights) {
      if (!Double.isFinite(weight) || weight < 0) {
        throw new ProblemException(
            "The weight column \"%s\" has %s. Every row needs a weight of 0 or more."
                .formatted(
                    column,
                    Double.isNaN(weight) ? "an empty cell" : "the value " + Spelling.of(weight)));
      }
    }
    return weights;
  }

  /** Adds up the weights of the rows to fit on. */
  Weighing weighing(ClassWeights classWeights) {
    boolean balances = classWeights == ClassWeights.BALANCED;
    double[] totals = new double[balances ? target.outputs() : 1];
    for (int row = 0; row < fitCount; row++) {
      totals[balances ? (int) targets[row] : 0] += rowWeights[row];
    }
    return new Weighing(balances, totals, fitCount);
  }

  private static float[] targets(Training training, Target target, List<Batch> batches) {
    String label = training.signature().label().name();
    Values labels = Batch.concat(batches).values(label);
    double[] numbers =
        switch (target) {
          case Target.OfClasses _ ->
              Arrays.stream(training.classes().indexesOf(labels)).asDoubleStream().toArray();
          case Target.OfNumbers scaling -> scaling.encode(labels.numbers(), label);
        };
    float[] targets = new float[numbers.length];
    for (int row = 0; row < targets.length; row++) {
      targets[row] = (float) numbers[row];
    }
    return targets;
  }
}
