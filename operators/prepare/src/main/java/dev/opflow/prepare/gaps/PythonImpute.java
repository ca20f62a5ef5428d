package dev.opflow.prepare.gaps;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Chosen;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.prepare.fitting.Moments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Fills gaps with scikit-learn's imputer or, where that lacks the types or names, with our own. */
public final class PythonImpute {
  private PythonImpute() {}

  /** Writes the node's code. */
  public static void write(Impute.Settings settings, PythonNode node) {

    Chosen chosen = Chosen.replaced(node);
    List<Column> columns = chosen.columns();
    if (columns.isEmpty()) {
      node.passOn();
      return;
    }
    String method = settings.method().name().toLowerCase(Locale.ROOT);
    boolean isPlain =
        !settings.indicators()
            && settings.method() != Impute.Method.CONSTANT
            && columns.stream().allMatch(column -> column.type().isNumeric())
            && node.rows().filter(rows -> allHaveValues(rows, columns)).isPresent();
    if (isPlain) {
      node.fitted(
          chosen.apply(
              Call.of("SimpleImputer").with("strategy", method.replace("mode", "most_frequent"))));
      return;
    }
    Call filler =
        Call.of("FillGaps").with("method", method).with("indicators", settings.indicators(), false);
    Schema filled = Schema.of(columns);
    node.fitted(
        chosen.apply(
            settings.method() == Impute.Method.CONSTANT
                ? filler.with("values", constants(settings, columns))
                : filler
                    .with(
                        "booleans",
                        filled.where(column -> column.type() == ColumnType.BOOLEAN).names(),
                        List.of())
                    .with(
                        "dates",
                        filled.where(column -> column.type() == ColumnType.DATE).names(),
                        List.of())));
  }

  private static boolean allHaveValues(Table rows, List<Column> columns) {
    return Moments.of(rows.part(Part.TRAIN), columns).stream().allMatch(one -> one.count() > 0);
  }

  /** Booleans with gaps are floats in the script. */
  private static Map<Column, Code> constants(Impute.Settings settings, List<Column> columns) {
    Map<Column, Code> values = new LinkedHashMap<>();
    for (Column column : columns) {
      Values cell = Constant.of(settings.value(), column);
      values.put(
          column,
          cell.type() == ColumnType.BOOLEAN ? Code.number(cell.numbers()[0]) : Code.cell(cell));
    }
    return values;
  }
}
