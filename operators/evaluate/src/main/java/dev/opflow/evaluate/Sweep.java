package dev.opflow.evaluate;

import dev.opflow.api.view.Chart;
import dev.opflow.api.view.View;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The curves that a class traces as ever lower probabilities count as enough for it. */
enum Sweep {
  ROC("ROC curve", "False positive rate", "True positive rate"),
  PRECISION_RECALL("Precision and recall", "Recall", "Precision"),
  GAINS("Gains", "Share of rows, likeliest first", "Share of the class found");

  /** A point nearer than this to the one before it would not be seen. */
  private static final double LEAST_MOVE = 0.004;

  private final String title;
  private final String xTitle;
  private final String yTitle;

  Sweep(String title, String xTitle, String yTitle) {
    this.title = title;
    this.xTitle = xTitle;
    this.yTitle = yTitle;
  }

  /**
   * The three charts.
   *
   * @param lines for each name of the legend, the contested rankings of which its line is the mean
   */
  static List<View> charts(Scope scope, Legend legend, List<List<Ranking>> lines) {
    return Stream.of(values()).<View>map(sweep -> sweep.chart(scope, legend, lines)).toList();
  }

  private Chart chart(Scope scope, Legend legend, List<List<Ranking>> lines) {
    List<Curve> curves =
        lines.stream().map(line -> Curve.mean(line.stream().map(this::curve).toList())).toList();
    return legend.chart(
        scope.title(title),
        xTitle,
        yTitle,
        curves,
        chance(lines).map(guide -> guide.series("Chance", Chart.Mark.GUIDE)).stream().toList());
  }

  /** By chance, precision is the share of the class, so lines of different shares have no guide. */
  private Optional<Curve> chance(List<List<Ranking>> lines) {
    if (this != PRECISION_RECALL) {
      return Optional.of(Curve.DIAGONAL);
    }
    double[] shares = lines.stream().mapToDouble(Sweep::meanShare).distinct().toArray();
    return shares.length == 1
        ? Optional.of(new Curve(new double[] {0, 1}, new double[] {shares[0], shares[0]}))
        : Optional.empty();
  }

  private static double meanShare(List<Ranking> line) {
    return line.stream().mapToDouble(one -> one.ownCount() / one.steps().length).sum()
        / line.size();
  }

  private Curve curve(Ranking ranking) {
    DoubleStream.Builder xs = DoubleStream.builder();
    DoubleStream.Builder ys = DoubleStream.builder();
    double lastX = 0;
    double lastY = this == PRECISION_RECALL ? 1 : 0;
    xs.add(lastX);
    ys.add(lastY);
    double hits = 0;
    double misses = 0;
    for (int step = ranking.own().length - 1; hits + misses < ranking.steps().length; step--) {
      hits += ranking.own()[step];
      misses += ranking.others()[step];
      double x = x(ranking, hits, misses);
      double y = this == PRECISION_RECALL ? hits / (hits + misses) : hits / ranking.ownCount();
      boolean isLast = hits + misses == ranking.steps().length;
      if (isLast || Math.abs(x - lastX) + Math.abs(y - lastY) >= LEAST_MOVE) {
        xs.add(x);
        ys.add(y);
        lastX = x;
        lastY = y;
      }
    }
    return new Curve(xs.build().toArray(), ys.build().toArray());
  }

  private double x(Ranking ranking, double hits, double misses) {
    return switch (this) {
      case ROC -> misses / ranking.otherCount();
      case PRECISION_RECALL -> hits / ranking.ownCount();
      case GAINS -> (hits + misses) / ranking.steps().length;
    };
  }
}
