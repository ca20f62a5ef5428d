package dev.opflow.data.columns;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Transform;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.OfType;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.data.shape.Cells;
import dev.opflow.data.shape.Examples;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the year, the weekday and the like off dates. */
@Describe(
    id = "date-parts",
    title = "Date parts",
    category = Category.COLUMNS,
    icon = "calendar-event",
    help =
        "Adds columns such as the year, the month and the day of the week for each date or timestamp.")
public final class DateParts implements Transform<DateParts.Settings> {
  /** The columns, and what to read off them. */
  public record Settings(
      @Help("Leave empty for all features that are dates or timestamps")
          @OfType({ColumnType.DATE, ColumnType.TIMESTAMP})
          List<ColumnName> columns,
      @Help("Only a timestamp has an hour, a minute and a second")
          @Default("[\"year\", \"month\", \"day\", \"weekday\", \"hour\"]")
          List<DatePart> parts,
      @Label("Remove the original columns") boolean removeOriginal) {
    List<Column> chosen(Schema schema) {
      return schema.chosenOrFeatures(columns, Cells::isTime);
    }
  }

  record Extracted(ColumnName column, List<DatePart> parts, boolean removeOriginal)
      implements OnnxStep {
    @Override
    public Batch apply(Batch rows) {
      Map<String, Values> added = new LinkedHashMap<>();
      parts.forEach(
          part -> added.put(column.name() + part.suffix(), part.of((Longs) rows.values(column))));
      return (removeOriginal ? rows.without(column) : rows).with(added);
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      return OnnxDates.of(this, rows);
    }
  }

  @Override
  public Step step(Settings settings, Schema schema) {
    List<Column> columns = settings.chosen(schema);
    if (columns.isEmpty() && schema.isExact()) {
      throw new ProblemException(
          "columns",
          "No feature is a date or a timestamp. Choose a column, or first convert one with Convert type.");
    }
    return Step.all(columns.stream().map(column -> step(settings, column)).toList());
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    Table result = table.map(step(settings, table.schema()));
    context.output(Port.TABLE, result);
    Examples.show(
        table,
        settings.chosen(table.schema()).stream().map(Column::name).toList(),
        result,
        result.schema().where(column -> !table.schema().has(column.name())).names(),
        context);
  }

  private static Extracted step(Settings settings, Column column) {
    List<DatePart> parts =
        settings.parts().stream()
            .distinct()
            .filter(part -> !part.needsTime() || column.type() == ColumnType.TIMESTAMP)
            .toList();
    if (parts.isEmpty()) {
      throw new ProblemException(
          "parts",
          "Choose a part that \"%s\" has. It is of the type %s."
              .formatted(column.name(), column.type()));
    }
    return new Extracted(column.reference(), parts, settings.removeOriginal());
  }
}
