package dev.opflow.evaluate.tuning;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.model.Signature;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Threshold;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.Judge;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses the probability from which a model of two classes predicts the positive one. */
@Describe(
    id = "threshold",
    title = "Choose threshold",
    category = Category.EVALUATE,
    icon = "arrow-bar-both",
    help =
        "For two classes, chooses how sure the model must be to predict the positive one, and keeps that in the model. Test rows have no say in the choice.")
public final class ChooseThreshold implements Operator<ChooseThreshold.Settings> {
  /** What the threshold should achieve. */
  public enum Goal {
    @Label("Best F1")
    F1,
    @Label("Best accuracy")
    ACCURACY,
    @Label("Best mean recall of both classes")
    BALANCED,
    @Label("A precision of at least the target")
    PRECISION,
    @Label("A recall of at least the target")
    RECALL,
    @Label("Least cost of errors")
    COST,
    @Label("A fixed threshold")
    FIXED
  }

  /** The choice is made on the validation rows or, without any, on out-of-fold predictions. */
  public record Settings(
      @Help("What the threshold should achieve") @Default("f1") Goal goal,
      @Help("The precision or recall to reach")
          @Default("0.9")
          @Range(above = 0, max = 1)
          @ShownWhen(
              setting = "goal",
              is = {"precision", "recall"})
          double target,
      @Label("Cost of a miss")
          @Help("How many false alarms are as bad as one missed positive row")
          @Default("1")
          @Range(above = 0)
          @ShownWhen(setting = "goal", is = "cost")
          double missCost,
      @Help("The positive class is predicted from this probability on")
          @Default("0.5")
          @Range(min = 0, max = 1)
          @ShownWhen(setting = "goal", is = "fixed")
          double threshold,
      @Help("Without validation rows, the model is cross-validated in this many folds")
          @Default("5")
          @Range(min = 2, max = 100)
          @Advanced
          int folds) {}

  private record Report(
      String positive,
      double threshold,
      String chosenOn,
      double precision,
      double recall,
      double f1,
      double accuracy) {}

  @Override
  public List<Port> inputs() {
    return List.of(Port.MODEL);
  }

  @Override
  public List<Port> outputs() {
    return List.of(Port.TABLE, Port.MODEL);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.LEARNS, Trait.WHOLE_TABLE);
  }

  /** The driver gets the labels and probabilities of the held-out rows. */
  @Override
  public boolean needsOneMachine(Settings settings) {
    return false;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Optional<Signature> signature = planning.inputs(Port.MODEL).getFirst();
    if (signature.filter(known -> known.task() == Task.NUMBERS).isPresent()) {
      throw new ProblemException(
          "A threshold decides between two classes, and this model predicts numbers.");
    }
    signature.ifPresent(known -> planning.output(Port.MODEL, known));
  }

  @Override
  public void run(Settings settings, Context context) {
    Model model = context.input(Port.MODEL);
    Recipe recipe = context.recipe(Port.MODEL);
    Table scored = recipe.remake(Map.of()).scored();
    String positive =
        Judge.positiveClass(model, scored)
            .orElseThrow(
                () ->
                    new ProblemException(
                        "A threshold decides between two classes, and this model has %d: %s."
                            .formatted(
                                model.classes().count(), Wording.some(model.classes().names()))));
    Cuts cuts = Cuts.of(List.of(HeldOut.of(model, scored.part(Part.VALIDATION))), positive);
    boolean onValidation = cuts.hasBothClasses();
    if (!onValidation) {
      OutOfFold run = OutOfFold.run(recipe, model.signature(), settings.folds(), context);
      cuts = Cuts.of(run.results().stream().map(HeldOut::of).toList(), positive);
    }
    context.workers().checkCancelled();
    Cuts.Cut chosen = choose(settings, cuts);
    Model deciding = model.withThreshold(new Threshold(positive, chosen.threshold()));
    context.output(Port.MODEL, deciding);
    context.output(
        Port.TABLE,
        deciding.score(
            scored.withSchema(scored.schema().where(column -> !column.role().isPrediction()))));
    context.notice(
        "The model now predicts \"%s\" from a probability of %s on."
            .formatted(positive, Wording.number(chosen.threshold())));
    context.report(
        new Report(
            positive,
            chosen.threshold(),
            onValidation ? "validation" : "folds",
            chosen.precision(),
            chosen.recall(),
            chosen.f1(),
            chosen.accuracy()));
    context.show(new Headline("Threshold", chosen.threshold()));
    context.show(
        cuts.comparison(onValidation ? "Scores on validation rows" : "Scores out of fold", chosen));
    context.show(cuts.chart(chosen));
  }

  private static Cuts.Cut choose(Settings settings, Cuts cuts) {
    double target = settings.target();
    return switch (settings.goal()) {
      case F1 -> cuts.best(Cuts.Cut::f1);
      case ACCURACY -> cuts.best(Cuts.Cut::accuracy);
      case BALANCED -> cuts.best(Cuts.Cut::balancedAccuracy);
      case RECALL -> cuts.best(cut -> cut.recall() >= target ? cut.precision() : -1);
      case COST -> cuts.best(cut -> -(settings.missCost() * cut.misses() + cut.falseAlarms()));
      case FIXED -> cuts.at(settings.threshold());
      case PRECISION -> {
        double highest = cuts.best(Cuts.Cut::precision).precision();
        if (highest < target) {
          throw new ProblemException(
              "target",
              "No threshold reaches a precision of %s. The highest is %s, so lower the target or improve the model."
                  .formatted(Wording.number(target), Wording.number(highest)));
        }
        yield cuts.best(cut -> cut.precision() >= target ? cut.hits() + cut.precision() / 2 : -1);
      }
    };
  }
}
