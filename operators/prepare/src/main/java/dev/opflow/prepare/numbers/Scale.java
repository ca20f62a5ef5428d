package dev.opflow.prepare.numbers;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Preprocessor;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Findings;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.Quantiles;
import dev.opflow.prepare.fitting.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Brings numbers to a common scale. */
@Describe(
    id = "scale",
    title = "Scale",
    category = Category.PREPARE,
    icon = "ruler-measure",
    help =
        "Brings numeric columns to a common scale, so that none outweighs the others by its units alone.")
public final class Scale implements Preprocessor<Scale.Settings> {
  /** How the centre and the spread are found. */
  public enum Method {
    @Label("Standard (mean 0, deviation 1)")
    STANDARD,
    @Label("Min-max (from 0 to 1)")
    MINMAX,
    @Label("Robust (median and quartiles)")
    ROBUST
  }

  /** What to scale, and how. */
  public record Settings(
      @Help("Robust scaling is the least disturbed by outliers") @Default("standard") Method method,
      @Help("Leave empty for all numeric features") @Numeric List<ColumnName> columns) {}

  /** (x − centre) / spread. */
  record Rescale(ColumnName column, double centre, double spread) implements OnnxStep {
    @Override
    public Batch apply(Batch rows) {
      double[] numbers = rows.numbers(column);
      double[] scaled = new double[numbers.length];
      for (int row = 0; row < scaled.length; row++) {
        scaled[row] = (numbers[row] - centre) / spread;
      }
      return rows.with(column.name(), new Numbers(scaled));
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      return Map.of(column.name(), rows.cells(column).minus(centre).over(spread));
    }
  }

  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    List<Column> columns = Selection.numeric(training.schema(), settings.columns(), fitting);
    List<Measure> measures = measure(settings.method(), training, columns, fitting.workers());
    Findings findings = new Findings("Scaling", "Column", "Subtracted", "Divided by");
    List<Step> steps = new ArrayList<>();
    List<String> empty = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      ColumnName column = columns.get(index).reference();
      Rescale step = measures.get(index).step(column);
      if (Double.isNaN(measures.get(index).centre())) {
        empty.add(column.name());
      }
      findings.add(column, step.centre(), step.spread());
      steps.add(step);
    }
    Selection.noticeEmpty(empty, fitting);
    findings.show(fitting);
    return Step.all(steps);
  }

  private static List<Measure> measure(
      Method method, Table training, List<Column> columns, Workers workers) {
    return switch (method) {
      case STANDARD -> Moments.of(training, columns).stream().map(Measure::standard).toList();
      case MINMAX -> Moments.of(training, columns).stream().map(Measure::range).toList();
      case ROBUST ->
          Quantiles.of(training, columns, workers, 0.25, 0.5, 0.75).stream()
              .map(Measure::robust)
              .toList();
    };
  }

  /** A column's centre and spread; NaN if it has no numbers. */
  private record Measure(double centre, double spread) {
    /** A spread this small beside the centre is rounding, as between 0.3 and 0.1 + 0.2. */
    private static final double ROUNDING_IN_ULPS = 4;

    static Measure standard(Moments moments) {
      return new Measure(moments.mean(), moments.deviation());
    }

    static Measure range(Moments moments) {
      return new Measure(moments.min(), moments.max() - moments.min());
    }

    static Measure robust(double[] quartiles) {
      return quartiles.length == 0
          ? new Measure(Double.NaN, Double.NaN)
          : new Measure(quartiles[1], quartiles[2] - quartiles[0]);
    }

    /** A constant column is only centred. */
    Rescale step(ColumnName column) {
      if (Double.isInfinite(spread)) {
        throw new ProblemException(
            "The column \"%s\" holds numbers too large to scale this way. Clip its outliers first, or scale it robustly."
                .formatted(column));
      }
      return new Rescale(
          column,
          Double.isNaN(centre) ? 0 : centre,
          spread > ROUNDING_IN_ULPS * Math.ulp(centre) ? spread : 1);
    }
  }
}
