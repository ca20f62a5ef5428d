package dev.opflow.evaluate.tuning;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Chart;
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
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The scores of each fold, beside those of a naive guess.
 *
 * @param metrics the first stands for all
 */
record FoldScores(List<Metric> metrics, List<Scored> folds) {
  private record Scored(int rows, Judge.Marks marks) {}

  private record Report(
      Map<String, Double> mean,
      Map<String, Double> deviation,
      Map<String, Double> baseline,
      List<Map<String, Number>> folds) {}

  static FoldScores of(
      List<Metric> metrics, List<HeldOut> folds, Optional<String> positive, Workers workers) {
    return new FoldScores(
        metrics,
        workers.map(
            IntStream.range(0, folds.size()).boxed().toList(),
            index -> {
              HeldOut fold = folds.get(index);
              return new Scored(
                  fold.labels().size(),
                  fold.judge(positive, workers)
                      .scoreAll(fold.answers(), labelsBeside(index, folds)));
            }));
  }

  /** Gives the report, the notices and the views. */
  void tell(Fitting fitting) {
    for (Metric metric : metrics) {
      long undefined = folds.size() - Moments.of(scores(metric)).count();
      if (undefined > 0) {
        fitting.notice(
            "%s is undefined in %d of the %d folds, which its mean leaves out."
                .formatted(metric.title(), undefined, folds.size()));
      }
    }
    fitting.report(
        new Report(
            byKey(this::mean),
            byKey(this::deviation),
            byKey(this::baseline),
            folds.stream().map(this::reportOf).toList()));
    Metric main = metrics.getFirst();
    fitting.show(new Headline(main.title() + " (cross-validated)", mean(main)));
    fitting.show(table());
    fitting.show(chart(main));
  }

  private static Values labelsBeside(int fold, List<HeldOut> folds) {
    List<HeldOut> others = new ArrayList<>(folds);
    others.remove(fold);
    return Values.concat(others.stream().map(HeldOut::labels).toList());
  }

  private Map<String, Number> reportOf(Scored fold) {
    Map<String, Number> figures = new LinkedHashMap<>(Map.of("rows", fold.rows()));
    figures.putAll(byKey(fold.marks().model()));
    return figures;
  }

  private Map<String, Double> byKey(ToDoubleFunction<Metric> figure) {
    Map<String, Double> figures = new LinkedHashMap<>();
    metrics.forEach(metric -> figures.put(metric.key(), figure.applyAsDouble(metric)));
    return figures;
  }

  private Metrics table() {
    return new Metrics(
        "Scores by fold",
        Stream.concat(Stream.of("Mean", "Deviation", "Baseline"), names().stream()).toList(),
        metrics.stream().map(this::rowOf).toList());
  }

  private Metrics.Metric rowOf(Metric metric) {
    DoubleStream summary = DoubleStream.of(mean(metric), deviation(metric), baseline(metric));
    return new Metrics.Metric(
        metric.title(), DoubleStream.concat(summary, DoubleStream.of(scores(metric))).toArray());
  }

  private Chart chart(Metric metric) {
    double[] places = IntStream.range(0, folds.size()).asDoubleStream().toArray();
    double[] ends = {-0.5, folds.size() - 0.5};
    return new Chart(
        "How much the score varies",
        Chart.Axis.of("Fold").listing(names()),
        Chart.Axis.of(metric.title()),
        List.of(
            new Chart.Series("Each fold", Chart.Mark.DOT, places, scores(metric)),
            new Chart.Series(
                "Baseline",
                Chart.Mark.GUIDE,
                ends,
                new double[] {baseline(metric), baseline(metric)})));
  }

  private List<String> names() {
    return IntStream.rangeClosed(1, folds.size()).mapToObj(Integer::toString).toList();
  }

  private double mean(Metric metric) {
    return Moments.of(scores(metric)).mean();
  }

  private double deviation(Metric metric) {
    return Moments.of(scores(metric)).deviation();
  }

  private double baseline(Metric metric) {
    return Moments.of(across(Judge.Marks::baseline, metric)).mean();
  }

  private double[] scores(Metric metric) {
    return across(Judge.Marks::model, metric);
  }

  private double[] across(Function<Judge.Marks, ToDoubleFunction<Metric>> whose, Metric metric) {
    return folds.stream()
        .mapToDouble(fold -> whose.apply(fold.marks()).applyAsDouble(metric))
        .toArray();
  }
}
