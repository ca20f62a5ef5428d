package dev.opflow.evaluate;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Feedback;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.View;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.explore.group.Grouper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Chooses and names the lines of the {@link Sweep} and {@link Calibration} charts. */
final class ProbabilityCharts {
  private ProbabilityCharts() {}

  /** One model's charts, with a line for each of the commonest classes that have curves. */
  static List<View> byClass(
      Scope scope,
      ScoredColumns columns,
      List<String> classes,
      ClassAnswers answers,
      Feedback feedback) {
    List<Integer> contested =
        answers.rankings().entrySet().stream()
            .filter(ranking -> ranking.getValue().isContested())
            .map(Map.Entry::getKey)
            .toList();
    if (contested.isEmpty()) {
      return List.of();
    }
    List<Integer> drawn = answers.counts().commonest(contested, Grouper.MAX_COLORS);
    if (drawn.size() < contested.size()) {
      feedback.notice(
          "The curves show the %d commonest of the %d classes."
              .formatted(drawn.size(), contested.size()));
    }
    Chart.Axis heading = Chart.Axis.ofColumn(columns.actual().name());
    Legend legend =
        new Legend(heading, drawn.stream().map(classes::get).map(Wording::brief).toList());
    List<List<Ranking>> lines =
        drawn.stream()
            .map(label -> List.of(requireNonNull(answers.rankings().get(label))))
            .toList();
    Legend claims =
        answers.positive() == ClassCounts.NO_CLASS
            ? new Legend(Chart.Axis.of(""), List.of(columns.predicted().name()))
            : legend;
    List<View> views = new ArrayList<>(Sweep.charts(scope, legend, lines));
    views.add(Calibration.chart(scope, claims, List.of(answers)));
    return views;
  }

  /**
   * A line for each model that has curves. With more than two classes, it is the mean of each class
   * against the rest.
   */
  static List<View> byModel(Scope scope, List<String> names, List<ClassAnswers> answers) {
    List<Integer> drawn =
        IntStream.range(0, names.size())
            .filter(model -> !Double.isNaN(answers.get(model).figure(Measure.ROC_AUC)))
            .boxed()
            .toList();
    if (drawn.isEmpty()) {
      return List.of();
    }
    Legend legend = new Legend(Chart.Axis.of("Model"), drawn.stream().map(names::get).toList());
    List<ClassAnswers> ranked = drawn.stream().map(answers::get).toList();
    List<List<Ranking>> lines =
        ranked.stream().map(one -> List.copyOf(one.rankings().values())).toList();
    List<View> views = new ArrayList<>(Sweep.charts(scope, legend, lines));
    views.add(Calibration.chart(scope, legend, ranked));
    return views;
  }
}
