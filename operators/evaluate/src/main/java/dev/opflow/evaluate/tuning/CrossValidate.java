package dev.opflow.evaluate.tuning;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.model.Task;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.Metrics;
import dev.opflow.evaluate.Judge;
import dev.opflow.evaluate.Metric;
import dev.opflow.prepare.fitting.Moments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  private record Report(
      Map<String, Double> mean, Map<String, Double> deviation, List<Map<String, Number>> folds) {}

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
    List<Metric> metrics = Metric.allOf(model);
    List<Map<String, Number>> folds =
        context
            .workers()
            .map(run.results(), result -> figures(HeldOut.of(result), metrics, positive));

    Report report = new Report(new LinkedHashMap<>(), new LinkedHashMap<>(), folds);
    List<Metrics.Metric> rows = new ArrayList<>();
    for (Metric metric : metrics) {
      double[] scores =
          folds.stream()
              .mapToDouble(fold -> requireNonNull(fold.get(metric.key())).doubleValue())
              .toArray();
      Moments moments = Moments.of(scores);
      report.mean().put(metric.key(), moments.mean());
      report.deviation().put(metric.key(), moments.deviation());
      rows.add(
          new Metrics.Metric(
              metric.title(),
              DoubleStream.concat(
                      DoubleStream.of(moments.mean(), moments.deviation()), DoubleStream.of(scores))
                  .toArray()));
      if (moments.count() < scores.length) {
        context.notice(
            "%s is undefined in %d of the %d folds, which its mean leaves out."
                .formatted(metric.title(), scores.length - moments.count(), scores.length));
      }
    }
    context.report(report);
    context.show(
        new Headline(
            model.signature().task() == Task.CLASSES
                ? "Accuracy (cross-validated)"
                : "R² (cross-validated)",
            rows.getFirst().values()[0]));
    Stream<String> numbers = IntStream.rangeClosed(1, folds.size()).mapToObj(Integer::toString);
    context.show(
        new Metrics(
            "Scores by fold",
            Stream.concat(Stream.of("Mean", "Deviation"), numbers).toList(),
            rows));
    context.output(Port.TABLE, OutOfFoldTable.of(run, context));
  }

  private static Map<String, Number> figures(
      HeldOut rows, List<Metric> metrics, Optional<String> positive) {
    ToDoubleFunction<Metric> scores = rows.scores(positive);
    Map<String, Number> figures = new LinkedHashMap<>();
    figures.put("rows", rows.labels().size());
    metrics.forEach(metric -> figures.put(metric.key(), scores.applyAsDouble(metric)));
    return figures;
  }
}
