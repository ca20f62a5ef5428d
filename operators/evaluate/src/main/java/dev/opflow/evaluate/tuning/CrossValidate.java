package dev.opflow.evaluate.tuning;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import dev.opflow.evaluate.Judge;
import dev.opflow.evaluate.Metric;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Scores a model's whole chain on each fold of the rows that are not for testing. */
@Describe(
    id = "cross-validate",
    title = "Cross-validate",
    category = Category.EVALUATE,
    icon = "layout-columns",
    help =
        "Trains the model and its preparation several times, and scores it each time on rows that it has not seen. Test rows are not used.")
public final class CrossValidate implements Operator<CrossValidate.Settings> {
  /** The folds follow the flow's split: by group, by time, or else at random and stratified. */
  public record Settings(
      @Help("The rows are divided into this many parts, and each is held out in turn")
          @Default("5")
          @Range(min = 2, max = 100)
          int folds) {}

  @Override
  public List<Port> inputs() {
    return List.of(Port.MODEL);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.WHOLE_TABLE);
  }

  @Override
  public void plan(Settings settings, Planning planning) {}

  @Override
  public void run(Settings settings, Context context) {
    Model model = context.input(Port.MODEL);
    Recipe recipe = context.recipe(Port.MODEL);
    OutOfFold run = OutOfFold.run(recipe, model.signature(), settings.folds(), context);
    Optional<String> positive = Judge.positiveClass(model, recipe.remake(Map.of()).scored());
    List<HeldOut> folds = context.workers().map(run.results(), HeldOut::of);
    FoldScores.of(Metric.allOf(model), folds, positive, context.workers()).tell(context);
    context.output(Port.TABLE, OutOfFoldTable.of(run, context));
  }
}
