package dev.opflow.data.sql;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Tally;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Widget;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.data.shape.Examples;
import dev.opflow.data.shape.NamedOutput;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Computes a column from the other cells of its row. */
@Describe(
    id = "formula",
    title = "Formula",
    category = Category.COLUMNS,
    icon = "math-function",
    help =
        "Computes a column from the other cells of each row. A model repeats the formula on new rows.")
public final class Formula implements Operator<Formula.Settings> {
  /** What to compute, and where to put it. */
  public record Settings(
      @Label("New column") @Help("A column of this name is replaced") @Default("result")
          String column,
      @Help("SQL, such as price / quantity or upper(\"last name\")") @Widget(Widget.Kind.SQL)
          String expression) {}

  record Computed(String column, Expression expression) implements OnnxStep {
    @Override
    public Batch apply(Batch rows) {
      return apply(rows, Workers.SERIAL);
    }

    Batch apply(Batch rows, Workers workers) {
      return rows.with(column, expression.evaluate(rows, workers));
    }

    @Override
    public List<ColumnName> inputs() {
      return expression.inputs();
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      return Map.of(column, OnnxFormula.cells(expression, rows));
    }
  }

  @Override
  public boolean keepsRows() {
    return true;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema input = planning.input(Port.TABLE);
    Optional<Expression> expression = Expression.plan(settings.expression(), planning);
    if (expression.isPresent()) {
      Computed step = new Computed(settings.column(), expression.get());
      planning.output(Port.TABLE, NamedOutput.schema(input, settings.column(), step));
      NamedOutput.noticeReplaced(input, settings.column(), step, planning);
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    Expression expression = Expression.compile(settings.expression(), table.schema()).orElseThrow();
    Computed step = new Computed(settings.column(), expression);
    Workers workers = context.workers();
    Tally undefined = new Tally(1);
    Table result =
        table.transform(
            NamedOutput.schema(table.schema(), settings.column(), step),
            rows -> {
              Batch computed = step.apply(rows, workers);
              undefined.add(0, countUndefined(rows, step, computed.values(step.column())));
              return computed;
            });
    context.output(Port.TABLE, result);
    NamedOutput.noticeReplaced(table.schema(), settings.column(), step, context);
    if (undefined.get(0) > 0) {
      context.notice(
          "\"%s\" is empty in %s where no input is, as after a division by zero."
              .formatted(settings.column(), Wording.count(undefined.get(0), "row")));
    }
    List<String> read = step.inputs().stream().map(ColumnName::name).toList();
    Examples.show(table, read, result, List.of(settings.column()), context);
  }

  private static long countUndefined(Batch rows, Computed step, Values result) {
    if (result.missingCount() == 0) {
      return 0;
    }
    Values[] inputs =
        step.inputs().stream()
            .filter(input -> rows.missingCount(input.name()) > 0)
            .map(rows::values)
            .toArray(Values[]::new);
    long count = 0;
    for (int row = 0; row < result.size(); row++) {
      if (result.isMissing(row) && !isAnyMissing(inputs, row)) {
        count++;
      }
    }
    return count;
  }

  private static boolean isAnyMissing(Values[] columns, int row) {
    for (Values column : columns) {
      if (column.isMissing(row)) {
        return true;
      }
    }
    return false;
  }
}
