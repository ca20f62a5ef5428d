package dev.opflow.learning.training;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Parents;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Values;
import dev.opflow.learning.encoding.EncodedRows;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The encoded rows of a training: first the real training rows, then those that a resampler added,
 * then the validation part.
 *
 * @param targets a class's index, or a standardised number; -1 for a class that training lacks
 * @param weights row weights times class weights, with a mean of 1 over the rows to fit on
 * @param realCount the number of real training rows
 * @param fitCount the number of real and added rows
 */
public record Examples(
    EncodedRows inputs,
    Target target,
    float[] targets,
    float[] weights,
    int realCount,
    int fitCount,
    Parents parents) {

  /**
   * Encodes all that a learner may see.
   *
   * @throws ProblemException if a row's weight or label is unusable
   */
  public static Examples of(
      Training training,
      Encoding encoding,
      Target target,
      ClassWeights classWeights,
      Workers workers) {
    List<Batch> batches =
        Stream.of(training.rows(), training.addedRows(), training.validation())
            .flatMap(table -> table.batches().stream())
            .toList();
    EncodedRows inputs = encoding.encode(batches, workers);
    int realCount = (int) training.rows().rowCount();
    int fitCount = realCount + (int) training.addedRows().rowCount();
    float[] targets = targets(training, target, batches);
    double[] weights = rowWeights(training.weight(), batches, fitCount);
    if (classWeights == ClassWeights.BALANCED) {
      balance(weights, targets, target.outputs(), fitCount);
    }
    double mean = Arrays.stream(weights, 0, fitCount).sum() / fitCount;
    return new Examples(
        inputs, target, targets, floats(weights, mean), realCount, fitCount, training.parents());
  }

  /** Whether the label is a class. */
  public boolean hasClasses() {
    return target instanceof Target.OfClasses;
  }

  /** The rows of the validation part that can be scored. */
  int[] validationRows() {
    return IntStream.range(fitCount, targets.length)
        .filter(row -> weights[row] > 0 && (!hasClasses() || targets[row] >= 0))
        .toArray();
  }

  private static float[] targets(Training training, Target target, List<Batch> batches) {
    String label = training.signature().label().name();
    Values labels = Batch.concat(batches).values(label);
    double[] targets =
        switch (target) {
          case Target.OfClasses _ ->
              Arrays.stream(training.classes().indexesOf(labels)).asDoubleStream().toArray();
          case Target.OfNumbers numbers -> numbers.encode(labels.numbers(), label);
        };
    return floats(targets, 1);
  }

  /**
   * The weight of each row, of which the first so many are fitted on; all 1 without a column.
   *
   * @throws ProblemException if a weight is unusable
   */
  public static double[] rowWeights(Optional<Column> source, List<Batch> batches, int fitCount) {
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
    if (Arrays.stream(weights, 0, fitCount).allMatch(weight -> weight == 0)) {
      throw new ProblemException(
          "Every training row has 0 in the weight column \"%s\", so there is nothing to learn from."
              .formatted(column));
    }
    return weights;
  }

  private static void balance(double[] weights, float[] classes, int classCount, int fitCount) {
    double[] totals = new double[classCount];
    for (int row = 0; row < fitCount; row++) {
      totals[(int) classes[row]] += weights[row];
    }
    for (int row = 0; row < weights.length; row++) {
      double total = classes[row] < 0 ? 0 : totals[(int) classes[row]];
      weights[row] = total > 0 ? weights[row] / total : 0;
    }
  }

  private static float[] floats(double[] numbers, double divisor) {
    float[] floats = new float[numbers.length];
    for (int row = 0; row < floats.length; row++) {
      floats[row] = (float) (numbers[row] / divisor);
    }
    return floats;
  }
}
