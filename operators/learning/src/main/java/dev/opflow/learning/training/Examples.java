package dev.opflow.learning.training;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Parents;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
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
    Labels labels = Labels.of(training, target);
    Weighing weighing = labels.weighing(classWeights);
    weighing.check(training.weight());
    return of(training, encoding, labels, weighing, workers);
  }

  /** The same for rows that may be only some of those that were weighed. */
  static Examples of(
      Training training, Encoding encoding, Labels labels, Weighing weighing, Workers workers) {
    return new Examples(
        encoding.encode(batchesOf(training), workers),
        labels.target(),
        labels.targets(),
        weighing.weightsOf(labels),
        (int) training.rows().rowCount(),
        labels.fitCount(),
        training.parents());
  }

  /** The raw rows, in the order of the examples. */
  public static List<Batch> batchesOf(Training training) {
    return Stream.of(training.rows(), training.addedRows(), training.validation())
        .flatMap(table -> table.batches().stream())
        .toList();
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

  /**
   * The weight of each row, of which the first so many are fitted on; all 1 without a column.
   *
   * @throws ProblemException if a weight is unusable
   */
  public static double[] rowWeights(Optional<Column> source, List<Batch> batches, int fitCount) {
    double[] weights = Labels.rowWeights(source, batches);
    if (source.isPresent() && Arrays.stream(weights, 0, fitCount).allMatch(weight -> weight == 0)) {
      throw Weighing.onlyZerosIn(source.get());
    }
    return weights;
  }
}
