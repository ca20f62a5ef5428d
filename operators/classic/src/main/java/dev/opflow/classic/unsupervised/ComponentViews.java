package dev.opflow.classic.unsupervised;

import dev.opflow.api.Fitting;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.Matrix;
import dev.opflow.classic.inputs.BarCharts;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What principal components tell the user. */
final class ComponentViews {
  private static final int MAX_SHOWN_COMPONENTS = 20;
  private static final int MAX_SHOWN_INPUTS = 100;

  /** Each run's record keeps the report, and a wide table has millions of loadings. */
  private static final int MAX_REPORTED_LOADINGS = 100_000;

  private ComponentViews() {}

  /** The figures for scripts: for each component its share, and its loading on each input. */
  record Report(double[] explainedVariance, List<String> inputs, double[][] loadings) {
    /** With the loadings of as many of the first components as fit, and at least of one. */
    Report abridged() {
      int components = Math.clamp(MAX_REPORTED_LOADINGS / inputs.size(), 1, loadings.length);
      return new Report(explainedVariance, inputs, Arrays.copyOf(loadings, components));
    }
  }

  static void show(Report report, Fitting fitting) {
    double[] shares = report.explainedVariance();
    List<String> names = IntStream.range(0, shares.length).mapToObj(Pca::nameOf).toList();
    fitting.report(report.abridged());
    fitting.show(new Headline("Variance kept", Math.min(1, Arrays.stream(shares).sum())));
    fitting.show(BarCharts.ofFirst("Explained variance", "Share of the variance", names, shares));
    int components = Math.min(shares.length, MAX_SHOWN_COMPONENTS);
    double[][] cells = new double[Math.min(report.inputs().size(), MAX_SHOWN_INPUTS)][components];
    for (int input = 0; input < cells.length; input++) {
      for (int component = 0; component < components; component++) {
        cells[input][component] = report.loadings()[component][input];
      }
    }
    fitting.show(
        new Matrix(
                "Loadings",
                "Column",
                "Component",
                report.inputs().subList(0, cells.length),
                names.subList(0, components),
                cells)
            .asSigned());
  }
}
