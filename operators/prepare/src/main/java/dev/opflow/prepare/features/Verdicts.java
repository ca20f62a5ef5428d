package dev.opflow.prepare.features;

import dev.opflow.api.Fitting;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Headline;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a method found of all features, as the user sees it. */
record Verdicts(SelectFeatures.Method method, List<Verdict> all) {
  private static final int MAX_BARS = 40;

  List<String> dropped() {
    return all.stream().filter(verdict -> !verdict.kept()).map(Verdict::column).toList();
  }

  void show(Fitting fitting) {
    List<String> kept = all.stream().filter(Verdict::kept).map(Verdict::column).toList();
    fitting.report(Map.of("kept", kept, "dropped", dropped()));
    if (all.isEmpty()) {
      fitting.notice(
          "No feature is of a type that this method can judge, so nothing changes here.");
      return;
    }
    fitting.show(new Headline("Features kept", kept.size()));
    if (method.usesLabel()) {
      fitting.show(barsOfTheBest());
    }
    Findings findings = new Findings("Features", "Column", measure(), "Result");
    for (Verdict verdict : all) {
      findings.add(
          verdict.column(),
          verdict.score(),
          (verdict.kept() ? "kept" : "dropped") + verdict.reason());
    }
    findings.show(fitting);
  }

  private Chart barsOfTheBest() {
    List<Verdict> best =
        all.stream().filter(verdict -> Double.isFinite(verdict.score())).limit(MAX_BARS).toList();
    double[] places = IntStream.range(0, best.size()).asDoubleStream().toArray();
    double[] scores = best.stream().mapToDouble(Verdict::score).toArray();
    return new Chart(
        "Link with the label",
        new Chart.Axis("Column", best.stream().map(Verdict::column).toList(), false),
        Chart.Axis.of(measure()),
        List.of(new Chart.Series(measure(), Chart.Mark.BAR, places, scores)));
  }

  private String measure() {
    return switch (method) {
      case MUTUAL_INFORMATION -> "Mutual information";
      case F_TEST -> "F";
      case VARIANCE -> "Variance";
      case CORRELATION -> "Strongest correlation";
    };
  }
}
