package dev.opflow.prepare.numbers;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Preprocessor;
import dev.opflow.api.Workers;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.Quantiles;
import dev.opflow.prepare.fitting.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pulls extreme numbers in to limits. */
@Describe(
    id = "clip",
    title = "Clip outliers",
    category = Category.PREPARE,
    icon = "scissors",
    help =
        "Pulls extreme numbers in to limits that are found in the training rows. No row is dropped.")
public final class Clip implements Preprocessor<Clip.Settings> {
  private static final double USUAL_INTERQUARTILE_RANGES = 1.5;
  private static final double USUAL_DEVIATIONS = 3;

  /** How the limits are found. */
  public enum Method {
    @Label("At two quantiles")
    QUANTILE,
    @Label("Beyond the quartiles (box plot)")
    IQR,
    @Label("Deviations from the mean")
    DEVIATION
  }

  /** What to clip, and where. */
  public record Settings(
      @Help("How the limits are found") @Default("quantile") Method method,
      @Help("Leave empty for all numeric features") @Numeric List<ColumnName> columns,
      @Label("Lower quantile")
          @Help("Smaller numbers are raised to this quantile")
          @Default("0.01")
          @Range(min = 0, below = 0.5)
          @ShownWhen(setting = "method", is = "quantile")
          double lower,
      @Label("Upper quantile")
          @Help("Larger numbers are lowered to this quantile")
          @Default("0.99")
          @Range(above = 0.5, max = 1)
          @ShownWhen(setting = "method", is = "quantile")
          double upper,
      @Help("How far out the limits lie; by default, 1.5 interquartile ranges or 3 deviations")
          @Range(above = 0)
          @ShownWhen(
              setting = "method",
              is = {"iqr", "deviation"})
          Optional<Double> factor) {}

  record Clamp(ColumnName column, double low, double high) implements OnnxStep {
    @Override
    public Batch apply(Batch rows) {
      double[] numbers = rows.numbers(column);
      double[] clipped = new double[numbers.length];
      for (int row = 0; row < clipped.length; row++) {
        clipped[row] = Math.min(high, Math.max(low, numbers[row]));
      }
      return rows.with(column.name(), new Numbers(clipped));
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      return Map.of(column.name(), rows.cells(column).clamp(low, high));
    }
  }

  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    List<Column> columns = Selection.numeric(training.schema(), settings.columns(), fitting);
    List<Limits> limits = limits(settings, training, columns, fitting.workers());
    Findings findings = new Findings("Limits", "Column", "Lowest", "Highest");
    List<Step> steps = new ArrayList<>();
    List<String> unclipped = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      ColumnName column = columns.get(index).reference();
      Limits found = limits.get(index);
      if (found.low() < found.high()) {
        findings.add(column, found.low(), found.high());
        steps.add(new Clamp(column, found.low(), found.high()));
      } else {
        unclipped.add(column.name());
        steps.add(new Clamp(column, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
      }
    }
    if (!unclipped.isEmpty()) {
      fitting.notice(
          "Nothing is clipped in %s: the training rows vary so little there that only one value would be left."
              .formatted(Wording.some(unclipped)));
    }
    findings.show(fitting);
    return Step.all(steps);
  }

  private static List<Limits> limits(
      Settings settings, Table training, List<Column> columns, Workers workers) {
    return switch (settings.method()) {
      case QUANTILE ->
          Quantiles.of(training, columns, workers, settings.lower(), settings.upper()).stream()
              .map(Limits::of)
              .toList();
      case IQR ->
          Quantiles.of(training, columns, workers, 0.25, 0.75).stream()
              .map(Limits::of)
              .map(
                  box ->
                      box.widened(
                          settings.factor().orElse(USUAL_INTERQUARTILE_RANGES)
                              * (box.high() - box.low())))
              .toList();
      case DEVIATION ->
          Moments.of(training, columns).stream()
              .map(
                  moments ->
                      new Limits(moments.mean(), moments.mean())
                          .widened(
                              settings.factor().orElse(USUAL_DEVIATIONS) * moments.deviation()))
              .toList();
    };
  }

  /** NaN where a column has no numbers. */
  private record Limits(double low, double high) {
    static Limits of(double[] pair) {
      return pair.length == 0 ? new Limits(Double.NaN, Double.NaN) : new Limits(pair[0], pair[1]);
    }

    Limits widened(double margin) {
      return new Limits(low - margin, high + margin);
    }
  }
}
