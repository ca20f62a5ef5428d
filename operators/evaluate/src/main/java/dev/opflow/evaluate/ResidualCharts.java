package dev.opflow.evaluate;

import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Chart;
import dev.opflow.evaluate.explore.chart.Distribution;
import dev.opflow.evaluate.explore.group.Ranges;
import dev.opflow.prepare.fitting.Quantiles;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the residuals are spread. */
final class ResidualCharts {
  private static final int PERCENT = 100;

  private ResidualCharts() {}

  /** A histogram, with its density curve unless the residuals are all alike. */
  static Chart histogram(Scope scope, NumberAnswers answers) {
    Errors errors = answers.errors();
    Ranges ranges =
        Ranges.round(
            ColumnType.NUMBER,
            errors.least(),
            errors.greatest(),
            Distribution.barsFor(errors.rows()));
    Distribution distribution =
        answers
            .rows()
            .fold(
                batch ->
                    Distribution.of(
                            ranges,
                            answers.columns().residuals(batch),
                            new int[batch.rowCount()],
                            1)
                        .getFirst(),
                Distribution::absorb);
    return new Chart(
        scope.title("Residuals"),
        Chart.Axis.of("Actual − predicted"),
        Chart.Axis.of("Rows"),
        Stream.concat(Stream.of(distribution.bars()), distribution.curve().stream()).toList());
  }

  /**
   * The share of rows whose error is at most each size. The worst hundredth would squeeze the rest.
   */
  static Curve sharesWithin(NumberAnswers answers) {
    List<Values> sizes =
        answers.rows().batches().stream()
            .<Values>map(batch -> absolute(answers.columns().residuals(batch)))
            .toList();
    double[] shares =
        IntStream.range(0, PERCENT).mapToDouble(at -> (double) at / PERCENT).toArray();
    return new Curve(Quantiles.of(sizes, shares), shares);
  }

  private static Numbers absolute(double[] numbers) {
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = Math.abs(numbers[row]);
    }
    return new Numbers(numbers);
  }
}
