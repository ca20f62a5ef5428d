package dev.opflow.evaluate.tuning;

import dev.opflow.api.model.Model;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.evaluate.Judge;
import dev.opflow.evaluate.Metric;
import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * A model's answers for those rows that it did not learn from and that have a label.
 *
 * @param answers as {@link Predictor#predict} gives them
 */
record HeldOut(Model model, Values labels, double[][] answers) {
  /** Reads them from a table that the model has scored. */
  static HeldOut of(Model model, Table scored) {
    ColumnName label = model.signature().label().reference();
    Batch rows = scored.filledIn(label).whole();
    double[][] answers =
        scored.schema().columns().stream()
            .filter(
                column ->
                    column.role() == Role.PROBABILITY || column.role() == Role.PREDICTED_NUMBER)
            .map(column -> rows.numbers(column.reference()))
            .toArray(double[][]::new);
    return new HeldOut(model, rows.values(label), answers);
  }

  static HeldOut of(Recipe.Remade remade) {
    return of(remade.model(), remade.scored());
  }

  /**
   * The same rows, answered without their features: by the mean of some other labels, or by the
   * classes' shares among those.
   */
  HeldOut guessedFrom(Values others) {
    double[] guess = new double[answers.length];
    if (model.signature().task() == Task.NUMBERS) {
      guess[0] = Moments.of(others.numbers()).mean();
    } else {
      for (int label : model.classes().indexesOf(others)) {
        if (label >= 0) {
          guess[label]++;
        }
      }
      Arrays.setAll(guess, label -> guess[label] / others.size());
    }
    double[][] same = new double[guess.length][labels.size()];
    for (int output = 0; output < same.length; output++) {
      Arrays.fill(same[output], guess[output]);
    }
    Model withoutThreshold = new Model(model.signature(), model.classes(), model.predictor());
    return new HeldOut(withoutThreshold, labels, same);
  }

  /** Scores these answers by any metric. */
  ToDoubleFunction<Metric> scores(Optional<String> positive) {
    Judge judge = new Judge(model, labels, positive);
    return metric -> judge.score(metric, answers);
  }
}
