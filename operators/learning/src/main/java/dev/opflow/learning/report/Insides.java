package dev.opflow.learning.report;

import dev.opflow.api.table.Ordering;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Grid;
import dev.opflow.api.view.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Views of a network's layers, gradients and weights. */
final class Insides {
  private static final int MAX_INPUTS = 60;
  private static final int MAX_UNITS = 64;

  /** The histograms cover the powers of ten from −12 to 3. */
  private static final int LEAST_POWER = -12;

  private static final int BINS_PER_POWER = 4;
  private static final int BINS = 15 * BINS_PER_POWER;
  private static final int MAX_SAMPLE = 20_000;

  private Insides() {}

  static Grid architecture(Anatomy anatomy) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("0", "inputs", String.valueOf(anatomy.inputNames().size()), "0"));
    for (Anatomy.Layer layer : anatomy.layers()) {
      rows.add(
          List.of(
              String.valueOf(rows.size()),
              layer.description(),
              String.valueOf(layer.units()),
              String.valueOf(layer.parameters())));
    }
    return new Grid("Architecture", List.of("Layer", "Kind", "Units", "Parameters"), rows);
  }

  /** On one logarithmic axis, gradients that vanish or explode from layer to layer stand out. */
  static Chart gradients(Anatomy anatomy) {
    List<Chart.Series> series = new ArrayList<>();
    for (int layer = 0; layer < anatomy.layers().size(); layer++) {
      float[] gradient = anatomy.layers().get(layer).gradient();
      if (gradient.length > 0) {
        series.add(histogram("Layer " + (layer + 1), gradient));
      }
    }
    return new Chart(
        "Gradients by layer",
        Chart.Axis.of("Size of the gradient in the last step").onLogScale(),
        Chart.Axis.of("Share of the weights"),
        series);
  }

  /** Of many inputs, those with the largest weights, in their own order. */
  static Matrix firstWeights(Anatomy anatomy) {
    double[][] weights = anatomy.firstWeights();
    double[] sizes = Stream.of(weights).mapToDouble(Insides::sumOfSquares).toArray();
    List<Integer> shown =
        IntStream.of(Ordering.falling(sizes)).limit(MAX_INPUTS).sorted().boxed().toList();
    int units = Math.min(MAX_UNITS, weights[0].length);
    return new Matrix(
        "First-layer weights",
        "Input",
        "Unit",
        shown.stream().map(anatomy.inputNames()::get).toList(),
        IntStream.rangeClosed(1, units).mapToObj(String::valueOf).toList(),
        shown.stream().map(input -> Arrays.copyOf(weights[input], units)).toArray(double[][]::new));
  }

  private static double sumOfSquares(double[] numbers) {
    double sum = 0;
    for (double number : numbers) {
      sum += number * number;
    }
    return sum;
  }

  /** Slopes of exactly 0, as a dead unit has, are in no bin. */
  private static Chart.Series histogram(String name, float[] gradient) {
    double[] shares = new double[BINS + 2];
    int gap = gradient.length / MAX_SAMPLE | 1;
    int first = BINS;
    int last = 1;
    for (int at = 0; at < gradient.length; at += gap) {
      if (gradient[at] != 0) {
        double power = Math.log10(Math.abs(gradient[at]));
        int bin = 1 + Math.clamp((long) ((power - LEAST_POWER) * BINS_PER_POWER), 0, BINS - 1);
        shares[bin] += 1.0 / Math.ceilDiv(gradient.length, gap);
        first = Math.min(first, bin);
        last = Math.max(last, bin);
      }
    }
    int[] bins = IntStream.rangeClosed(first - 1, last + 1).toArray();
    return new Chart.Series(
        name,
        Chart.Mark.LINE,
        Arrays.stream(bins)
            .mapToDouble(bin -> Math.pow(10, LEAST_POWER + (bin - 0.5) / BINS_PER_POWER))
            .toArray(),
        Arrays.stream(bins).mapToDouble(bin -> shares[bin]).toArray());
  }
}
