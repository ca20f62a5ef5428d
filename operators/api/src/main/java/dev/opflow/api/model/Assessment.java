package dev.opflow.api.model;

import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a model keeps of its training, so that it can be judged where those rows are not at hand.
 *
 * @param isRefitted whether it went on to learn from the held-out rows too. The scores are then
 *     those of the model before, which had not.
 * @param scores on the validation rows and on the test rows, where there were such
 * @param inputs how the values of each input were spread in the training rows
 * @param predictions how its predictions were spread in the held-out rows, or else in training
 * @param positive the class that is looked for, if there are two
 */
public record Assessment(
    long trainingRows,
    boolean isRefitted,
    List<Scores> scores,
    List<Distribution> inputs,
    Distribution predictions,
    Optional<String> positive) {
  /**
   * The metrics of one part.
   *
   * @param figures by their names in reports; an undefined one is left out
   */
  public record Scores(Part part, long rows, Map<String, Double> figures) {}

  /** Whether a table of the model's inputs has, bin for bin, what the training rows had. */
  boolean describes(Table table) {
    return !inputs.isEmpty()
        && inputs.getFirst().rows() == table.rowCount()
        && Fingerprint.of(Distribution.count(inputs, table)).equals(Fingerprint.of(inputs));
  }

  /** The scores that say most about new rows: on the test rows, or else the validation rows. */
  public Optional<Scores> leadingScores() {
    return scores.stream().max(Comparator.comparing(Scores::part));
  }
}
