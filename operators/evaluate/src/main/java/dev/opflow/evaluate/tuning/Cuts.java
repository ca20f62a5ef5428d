package dev.opflow.evaluate.tuning;

import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Metrics;
import dev.opflow.evaluate.Metric;
import dev.opflow.prepare.fitting.Ladder;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What each threshold would do to some held-out rows.
 *
 * @param own the rising probabilities of the positive class, in the rows that are of it
 * @param others the same in the other rows
 */
record Cuts(double[] own, double[] others) {
  private static final double USUAL = 0.5;
  private static final int CHART_POINTS = 100;

  /** The rows on either side of one threshold. */
  record Cut(double threshold, int hits, int misses, int falseAlarms, int rejections) {
    double precision() {
      return (double) hits / Math.max(1, hits + falseAlarms);
    }

    double recall() {
      return (double) hits / (hits + misses);
    }

    double f1() {
      return 2.0 * hits / (2.0 * hits + misses + falseAlarms);
    }

    double accuracy() {
      return (double) (hits + rejections) / (hits + misses + falseAlarms + rejections);
    }

    double balancedAccuracy() {
      return (recall() + (double) rejections / (rejections + falseAlarms)) / 2;
    }
  }

  static Cuts of(List<HeldOut> pieces, String positive) {
    DoubleStream.Builder own = DoubleStream.builder();
    DoubleStream.Builder others = DoubleStream.builder();
    for (HeldOut piece : pieces) {
      int sought = piece.model().classes().names().indexOf(positive);
      int[] actual = piece.model().classes().indexesOf(piece.labels());
      for (int row = 0; row < actual.length; row++) {
        (actual[row] == sought ? own : others).add(piece.answers()[sought][row]);
      }
    }
    return new Cuts(own.build().sorted().toArray(), others.build().sorted().toArray());
  }

  boolean hasBothClasses() {
    return own.length > 0 && others.length > 0;
  }

  Cut at(double threshold) {
    return atEach(DoubleStream.of(threshold)).findFirst().orElseThrow();
  }

  /**
   * The cut of the highest merit; of equal ones, the nearest to one half. Thresholds lie midway
   * between neighbouring probabilities, where they are safest.
   */
  Cut best(ToDoubleFunction<Cut> merit) {
    double[] all =
        DoubleStream.concat(DoubleStream.of(own), DoubleStream.of(others)).sorted().toArray();
    DoubleStream between =
        IntStream.range(1, all.length)
            .filter(index -> all[index - 1] < all[index])
            .mapToDouble(
                index -> Math.max(Math.nextUp(all[index - 1]), (all[index - 1] + all[index]) / 2));
    DoubleStream beyond = DoubleStream.of(USUAL, all[0] / 2, (all[all.length - 1] + 1) / 2);
    return atEach(DoubleStream.concat(beyond, between))
        .max(
            Comparator.comparingDouble(merit)
                .thenComparingDouble(cut -> -Math.abs(cut.threshold() - USUAL)))
        .orElseThrow();
  }

  /** The chosen cut beside the usual one. */
  Metrics comparison(String title, Cut chosen) {
    List<Cut> cuts = List.of(at(USUAL), chosen);
    BiFunction<String, ToDoubleFunction<Cut>, Metrics.Metric> row =
        (name, figure) -> new Metrics.Metric(name, cuts.stream().mapToDouble(figure).toArray());
    return new Metrics(
        title,
        List.of("Usual", "Chosen"),
        List.of(
            row.apply("Threshold", Cut::threshold),
            row.apply(Metric.PRECISION.title(), Cut::precision),
            row.apply(Metric.RECALL.title(), Cut::recall),
            row.apply(Metric.F1.title(), Cut::f1),
            row.apply(Metric.ACCURACY.title(), Cut::accuracy),
            row.apply("Missed rows", Cut::misses),
            row.apply("False alarms", Cut::falseAlarms)));
  }

  /** The curves end where no row is predicted positive any more. */
  Chart chart(Cut chosen) {
    List<Cut> cuts =
        atEach(
                IntStream.rangeClosed(0, CHART_POINTS)
                    .mapToDouble(point -> (double) point / CHART_POINTS))
            .filter(cut -> cut.hits() + cut.falseAlarms() > 0)
            .toList();
    double[] x = cuts.stream().mapToDouble(Cut::threshold).toArray();
    BiFunction<String, ToDoubleFunction<Cut>, Chart.Series> curve =
        (name, figure) ->
            new Chart.Series(name, Chart.Mark.LINE, x, cuts.stream().mapToDouble(figure).toArray());
    double[] here = {chosen.threshold(), chosen.threshold()};
    return new Chart(
        "Scores by threshold",
        Chart.Axis.of("Threshold"),
        Chart.Axis.of("Score"),
        List.of(
            curve.apply("Precision", Cut::precision),
            curve.apply("Recall", Cut::recall),
            curve.apply("F1", Cut::f1),
            new Chart.Series("Chosen", Chart.Mark.GUIDE, here, new double[] {0, 1})));
  }

  private Stream<Cut> atEach(DoubleStream candidates) {
    double[] thresholds = candidates.toArray();
    double[] justBelow = DoubleStream.of(thresholds).map(Math::nextDown).toArray();
    int[] misses = new Ladder(own).atOrBelow(justBelow);
    int[] rejections = new Ladder(others).atOrBelow(justBelow);
    return IntStream.range(0, thresholds.length)
        .mapToObj(
            cut ->
                new Cut(
                    thresholds[cut],
                    own.length - misses[cut],
                    misses[cut],
                    others.length - rejections[cut],
                    rejections[cut]));
  }
}
