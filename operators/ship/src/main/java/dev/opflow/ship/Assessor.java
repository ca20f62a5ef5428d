package dev.opflow.ship;

import dev.opflow.api.Context;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Assessment;
import dev.opflow.api.model.Distribution;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.evaluate.Judge;
import dev.opflow.evaluate.PartScores;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Measures what a model keeps of its training, while those rows are at hand. */
public final class Assessor {
  private Assessor() {}

  /** The wired model with its assessment, unless it has none and its rows are not in the flow. */
  public static Model assessed(Context context) {
    Model model = context.input(Port.MODEL);
    if (model.assessment().isPresent()) {
      return model;
    }
    return ifAny(() -> context.recipe(Port.MODEL))
        .filter(recipe -> ifAny(() -> recipe.remake(Map.of())).isPresent())
        .map(recipe -> model.withAssessment(assess(recipe)))
        .orElse(model);
  }

  /** The assessment of the model that a recipe has made. */
  static Assessment assess(Recipe recipe) {
    Recipe.Remade made = recipe.remake(Map.of());
    Table scored = made.scored();
    List<Assessment.Scores> scores = new ArrayList<>();
    for (Part part : List.of(Part.VALIDATION, Part.TEST)) {
      PartScores found = PartScores.of(scored, Optional.of(part));
      if (found.rows() > 0) {
        scores.add(new Assessment.Scores(part, found.rows(), found.figures()));
      }
    }
    // A model is surer of the rows that it learned from, so new rows look more like held-out ones.
    Table typical = scored.part(scores.isEmpty() ? Part.TRAIN : scores.getLast().part());
    return new Assessment(
        scored.part(Part.TRAIN).rowCount(),
        false,
        List.copyOf(scores),
        made.model().trainingInputs(recipe.stages()).map(Distribution::of).orElse(List.of()),
        predictions(made.model(), typical),
        Judge.positiveClass(made.model(), scored));
  }

  /** A table's latest predictions, alone and under the name of the model's label. */
  public static Table predictionsIn(Table scored, Model model) {
    Schema schema = scored.schema();
    Column predicted =
        schema
            .find(Role.PREDICTED_CLASS)
            .or(() -> schema.find(Role.PREDICTED_NUMBER))
            .orElseThrow();
    String label = model.signature().label().name();
    String name = predicted.name();
    return scored.transform(
        Schema.of(Column.of(label, predicted.type())),
        rows -> Batch.of(rows.rowCount(), Map.of(label, rows.values(name))));
  }

  /** What an operator can have only if its model was trained in this flow. */
  static <T> Optional<T> ifAny(Supplier<T> fromRecipe) {
    try {
      return Optional.of(fromRecipe.get());
    } catch (ProblemException _) {
      return Optional.empty();
    }
  }

  private static Distribution predictions(Model model, Table scored) {
    Table predictions = predictionsIn(scored, model);
    if (model.signature().task() == Task.NUMBERS) {
      return Distribution.of(predictions).getFirst();
    }
    Distribution classes =
        Distribution.ofCategories(model.signature().label().name(), model.classes().names());
    return Distribution.count(List.of(classes), predictions).getFirst();
  }
}
