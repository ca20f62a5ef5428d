package dev.opflow.prepare.numbers;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Preprocessor;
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
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Takes logarithms. */
@Describe(
    id = "log-transform",
    title = "Logarithm",
    category = Category.PREPARE,
    icon = "math-function",
    help =
        "Shortens the long tail of columns such as prices and counts, so that ratios matter instead of differences.")
public final class LogTransform implements Preprocessor<LogTransform.Settings> {
  /** What becomes of numbers that have no logarithm. */
  public enum Method {
    @Label("Shift them, if need be")
    SHIFTED,
    @Label("Keep their sign")
    SIGNED
  }

  /** Where to take logarithms, and how. */
  public record Settings(
      @Help("Leave empty for all numeric features") @Numeric List<ColumnName> columns,
      @Label("Zero and negative numbers")
          @Help("A shift makes the least training value 1; keeping the sign suits gains and losses")
          @Default("shifted")
          Method method) {}

  /**
   * ln(x − origin + offset). The offset comes last, so that a far origin cannot swallow it.
   *
   * @param least the least training value, which stands in for a new one that has no logarithm
   */
  record Logarithm(ColumnName column, double origin, double offset, double least)
      implements OnnxStep {
    @Override
    public Batch apply(Batch rows) {
      double[] numbers = rows.numbers(column);
      double[] logarithms = new double[numbers.length];
      for (int row = 0; row < logarithms.length; row++) {
        double shifted = numbers[row] - origin + offset;
        logarithms[row] = Math.log(shifted <= 0 ? least - origin + offset : shifted);
      }
      return rows.with(column.name(), new Numbers(logarithms));
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      Tensor shifted = rows.cells(column).minus(origin).plus(offset);
      Tensor positive = shifted.replace(shifted.test("LessOrEqual", 0), least - origin + offset);
      return Map.of(column.name(), positive.apply("Log"));
    }
  }

  /** sign(x) ln(1 + |x|). */
  record SignedLogarithm(ColumnName column) implements OnnxStep {
    @Override
    public Batch apply(Batch rows) {
      return rows.map(column, number -> Math.copySign(Math.log1p(Math.abs(number)), number));
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      Tensor numbers = rows.cells(column);
      Tensor size = numbers.apply("Abs").plus(1).apply("Log");
      return Map.of(column.name(), size.times(numbers.apply("Sign")));
    }
  }

  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    List<Column> columns = Selection.numeric(training.schema(), settings.columns(), fitting);
    List<Moments> moments = Moments.of(training, columns);
    Findings findings = new Findings("Logarithms", "Column", "Least value", "Formula");
    List<Step> steps = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      ColumnName column = columns.get(index).reference();
      double least = moments.get(index).min();
      if (settings.method() == Method.SIGNED) {
        steps.add(new SignedLogarithm(column));
        findings.add(column, least, "sign(x) ln(1 + |x|)");
      } else if (least > 0) {
        steps.add(new Logarithm(column, 0, 0, least));
        findings.add(column, least, "ln(x)");
      } else {
        double origin = Double.isNaN(least) ? 0 : least;
        steps.add(new Logarithm(column, origin, 1, origin));
        findings.add(column, least, "ln(x + %s)".formatted(Wording.number(1 - origin)));
      }
    }
    findings.show(fitting);
    return Step.all(steps);
  }
}
