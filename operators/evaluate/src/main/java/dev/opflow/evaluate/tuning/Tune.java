package dev.opflow.evaluate.tuning;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.settings.Widget;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.Judge;
import dev.opflow.evaluate.Metric;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Searches the settings of a model's chain by cross-validation, and gives the best model. */
@Describe(
    id = "tune",
    title = "Tune",
    category = Category.EVALUATE,
    icon = "adjustments-search",
    help =
        "Tries other settings for the model and its preparation, and gives the best model with its predictions. Test rows have no say in the choice.")
public final class Tune implements Operator<Tune.Settings> {
  private static final Port.OfTable TRIALS = new Port.OfTable("trials", Port.Arity.ONE);

  /**
   * Accuracy would favour a model that ignores a rare class, and log loss one that hardly learns
   * over one that is nearly always right but too sure of itself.
   */
  static final Metric FOR_CLASSES = Metric.F1_MACRO;

  /** How the combinations are chosen. */
  public enum Method {
    GRID,
    RANDOM,
    HYPERBAND
  }

  /** Only the space has no default. */
  public record Settings(
      @Label("Settings to try")
          @Help("For each setting, some values or a range")
          @Widget(Widget.Kind.SEARCH_SPACE)
          Map<String, Object> space,
      @Help(
              "Grid tries every combination, and random only some. Hyperband starts many with a short training, and goes on with the best")
          @Default("grid")
          Method search,
      @Help("The score that decides") Optional<Metric> metric,
      @Help("The most combinations to try; by default, a whole grid or else 20")
          @Range(min = 1, max = Combinations.MAX_TRIALS)
          Optional<Integer> trials,
      @Label("Time budget (seconds)")
          @Help(
              "After this time the search ends, and the best settings so far are trained once more")
          @Range(above = 0)
          Optional<Double> seconds,
      @Help("The rows are divided into this many parts, and each is held out in turn")
          @Default("3")
          @Range(min = 2, max = 100)
          int folds,
      @Label("Shorten by")
          @Help(
              "A setting such as learn.maxIterations that short trainings get less of; by default, they get fewer rows")
          @ShownWhen(setting = "search", is = "hyperband")
          @Advanced
          Optional<String> resource,
      @Label("Full amount")
          @Help("The value of that setting in a full training")
          @Default("81")
          @Range(min = 1)
          @ShownWhen(setting = "search", is = "hyperband")
          @Advanced
          int fullResource) {
    /** The space, in which Hyperband's resource stands at its full amount. */
    Map<String, Object> wholeSpace() {
      return usedResource().map(setting -> Space.with(space, setting, fullResource)).orElse(space);
    }

    Optional<String> usedResource() {
      return resource.filter(setting -> search == Method.HYPERBAND && !setting.isBlank());
    }
  }

  private record Report(String metric, Attempt best, List<Attempt> trials) {}

  @Override
  public List<Port> inputs() {
    return List.of(Port.MODEL);
  }

  @Override
  public List<Port> outputs() {
    return List.of(Port.TABLE, Port.MODEL, TRIALS);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.LEARNS, Trait.WHOLE_TABLE);
  }

  /** It draws the folds from a few columns, and its trials run where the rows are. */
  @Override
  public boolean needsOneMachine(Settings settings) {
    return false;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Metric.plan(settings.metric(), FOR_CLASSES, planning);
    planning
        .inputs(Port.MODEL)
        .getFirst()
        .ifPresent(signature -> planning.output(Port.MODEL, signature));
    if (settings.space().isEmpty()) {
      throw new ProblemException("space", "Choose at least one setting to try.");
    }
    if (settings.usedResource().filter(settings.space()::containsKey).isPresent()) {
      throw new ProblemException(
          "resource",
          "Hyperband sets \"%s\" itself. Take it out of the settings to try."
              .formatted(settings.resource().orElseThrow()));
    }
    Combinations combinations = new Combinations(settings, Space.of(settings.space(), _ -> false));
    combinations.checkSize();
    if (settings.seconds().isEmpty()) {
      planning.inferred("trials", combinations.count());
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Model model = context.input(Port.MODEL);
    Recipe recipe = context.recipe(Port.MODEL);
    Metric metric = Metric.chosen(settings.metric(), FOR_CLASSES, model);
    Space space = Space.of(settings.wholeSpace(), recipe::takesWholeNumbers);
    Board board = search(settings, space, metric, recipe, context);
    List<Attempt> attempts = board.attempts();
    Attempt best =
        board
            .best()
            .orElseThrow(
                () ->
                    new ProblemException(
                        "Every trial failed. The first: "
                            + attempts.getFirst().failure().orElseThrow()));
    Recipe.Remade refitted = recipe.remake(best.settings());
    context.output(Port.TABLE, refitted.scored());
    context.output(Port.MODEL, refitted.model());
    context.output(TRIALS, TrialsTable.of(attempts, space.settings(), metric, context));
    context.report(new Report(metric.key(), best, attempts));
    context.show(new Headline(metric.title(), best.score()));
    context.show(board.view());
    explain(board, refitted.scored(), context);
  }

  private static Board search(
      Settings settings, Space space, Metric metric, Recipe recipe, Context context) {
    Model model = context.input(Port.MODEL);
    Folds folds = Folds.draw(recipe, model.signature(), settings.folds(), context);
    List<Attempt> attempts = Attempt.numbered(new Combinations(settings, space).draw(context));
    Optional<Hyperband> hyperband =
        settings.search() == Method.HYPERBAND
            ? Optional.of(
                new Hyperband(
                    attempts,
                    folds.trainingRows(),
                    settings.usedResource(),
                    settings.fullResource()))
            : Optional.empty();
    double work = hyperband.map(Hyperband::work).orElse((double) attempts.size());
    Board board =
        new Board(
            space.settings(),
            metric,
            work,
            settings.seconds().orElse(Double.POSITIVE_INFINITY),
            context);
    Optional<String> positive = Judge.positiveClass(model, recipe.remake(Map.of()).scored());
    Search search = new Search(recipe, folds, metric, positive, board, context.workers());
    hyperband.ifPresentOrElse(
        brackets -> brackets.run(search), () -> search.run(attempts, Search.Effort.FULL));
    return board;
  }

  private static void explain(Board board, Table scored, Feedback feedback) {
    List<Attempt> attempts = board.attempts();
    List<Attempt> failed = attempts.stream().filter(attempt -> !attempt.succeeded()).toList();
    if (!failed.isEmpty()) {
      feedback.notice(
          "%d of %s failed. Trial %d: %s"
              .formatted(
                  failed.size(),
                  Wording.count(attempts.size(), "trial"),
                  failed.getFirst().trial(),
                  failed.getFirst().failure().orElseThrow()));
    }
    if (board.ranOutOfTime()) {
      feedback.notice(
          "The time budget ended the search after %s. Another run may get through more, or fewer."
              .formatted(Wording.count(attempts.size(), "trial")));
    }
    if (scored.part(Part.TEST).rowCount() == 0) {
      feedback.notice(
          "The best of many scores is partly luck. Put Split before the learner, and Evaluate after this node, to test the winner fairly.");
    }
  }
}
