package dev.opflow.evaluate.tuning;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.evaluate.Judge;
import java.util.Optional;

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

  Judge judge(Optional<String> positive, Workers workers) {
    return new Judge(model, labels, positive, workers);
  }
}
