package dev.opflow.prepare.numbers;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Preprocessor;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Statistics;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Findings;
import dev.opflow.prepare.fitting.Ladder;
import dev.opflow.prepare.fitting.Quantiles;
import dev.opflow.prepare.fitting.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.InverseErfc;

/** Replaces numbers by their ranks among the training rows. */
@Describe(
    id = "quantile-transform",
    title = "Quantile transform",
    category = Category.PREPARE,
    icon = "chart-area-line",
    help =
        "Replaces each number by its rank among the training rows, so that skew and outliers no longer matter.")
public final class QuantileTransform implements Preprocessor<QuantileTransform.Settings> {
  /** The ends of a normal distribution lie at this share, about 5.2 deviations out. */
  static final double LEAST_SHARE = 1e-7;

  private static final double[] SHOWN_SHARES = {0, 0.05, 0.25, 0.5, 0.75, 0.95, 1};

  /** The shape that the numbers get. */
  public enum Distribution {
    @Label("Even (from 0 to 1)")
    UNIFORM,
    @Label("Bell-shaped (mean 0, deviation 1)")
    NORMAL
  }

  /** What to transform, and into which shape. */
  public record Settings(
      @Help("The shape that the numbers get") @Default("uniform") Distribution distribution,
      @Help("Leave empty for all numeric features") @Numeric List<ColumnName> columns,
      @Help("How many points of the training distribution are kept")
          @Default("1000")
          @Range(min = 2, max = 100_000)
          @Advanced
          int quantiles) {}

  /**
   * The share of training values below a number, interpolated between the knots. A number on a knot
   * that several quantiles share gets the middle of their shares; the two ends get 0 and 1.
   *
   * @param knots the different quantiles, rising; with none, the numbers stay as they are
   * @param firstRanks the index of each knot's first quantile, and then the number of quantiles
   */
  record Rank(ColumnName column, double[] knots, int[] firstRanks, Distribution distribution)
      implements OnnxStep {
    static Rank of(ColumnName column, double[] quantiles, Distribution distribution) {
      int[] firstRanks =
          IntStream.rangeClosed(0, quantiles.length)
              .filter(i -> i == 0 || i == quantiles.length || quantiles[i] != quantiles[i - 1])
              .toArray();
      double[] knots = new double[firstRanks.length - 1];
      Arrays.setAll(knots, knot -> quantiles[firstRanks[knot]]);
      return new Rank(column, knots, firstRanks, distribution);
    }

    @Override
    public Batch apply(Batch rows) {
      double[] numbers = rows.numbers(column);
      if (knots.length == 0) {
        return rows.with(column.name(), new Numbers(numbers));
      }
      int[] places = new Ladder(knots).atOrBelow(numbers);
      double[] ranked = new double[numbers.length];
      for (int row = 0; row < ranked.length; row++) {
        ranked[row] =
            Double.isNaN(numbers[row]) ? Double.NaN : share(numbers[row], places[row] - 1);
      }
      if (distribution == Distribution.NORMAL) {
        Arrays.setAll(ranked, row -> normalQuantile(ranked[row]));
      }
      return rows.with(column.name(), new Numbers(ranked));
    }

    private double share(double number, int knot) {
      if (number <= knots[0]) {
        return 0;
      }
      if (knot == knots.length - 1) {
        return 1;
      }
      int lastRank = firstRanks[knot + 1] - 1;
      double rank =
          number == knots[knot]
              ? (firstRanks[knot] + lastRank) / 2.0
              : lastRank + (number - knots[knot]) / (knots[knot + 1] - knots[knot]);
      return rank / (firstRanks[knots.length] - 1);
    }

    private static double normalQuantile(double share) {
      return 0
          - Math.sqrt(2) * InverseErfc.value(2 * Math.clamp(share, LEAST_SHARE, 1 - LEAST_SHARE));
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      return Map.of(column.name(), OnnxRank.of(this, rows.cells(column)));
    }
  }

  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    List<Column> columns = Selection.numeric(training.schema(), settings.columns(), fitting);
    int count = Math.clamp(training.rowCount(), 2, settings.quantiles());
    double[] shares = IntStream.range(0, count).mapToDouble(i -> i / (count - 1.0)).toArray();
    List<double[]> quantiles = Quantiles.of(training, columns, fitting.workers(), shares);
    Findings findings =
        new Findings("Quantiles", "Column", "0%", "5%", "25%", "50%", "75%", "95%", "100%");
    List<Step> steps = new ArrayList<>();
    List<String> empty = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      ColumnName column = columns.get(index).reference();
      double[] found = quantiles.get(index);
      if (found.length == 0) {
        empty.add(column.name());
      }
      Stream<Double> shown =
          DoubleStream.of(SHOWN_SHARES).mapToObj(share -> Statistics.quantile(found, share));
      findings.add(Stream.concat(Stream.of(column), shown).toArray());
      steps.add(Rank.of(column, found, settings.distribution()));
    }
    Selection.noticeEmpty(empty, fitting);
    findings.show(fitting);
    return Step.all(steps);
  }
}
