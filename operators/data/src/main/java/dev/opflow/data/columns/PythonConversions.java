package dev.opflow.data.columns;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Texts;
import dev.opflow.data.python.Spellings;
import dev.opflow.data.shape.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Convert type in pandas. */
final class PythonConversions {
  private PythonConversions() {}

  static void write(ConvertType.Settings settings, PythonNode node) {
    List<Code> statements = new ArrayList<>();
    for (Column column : PythonColumns.made(node)) {
      statements.add(
          Code.of("table[%s] = %s", column, converted(column.reference(), settings, node)));
    }
    node.function(statements);
  }

  private static Code converted(ColumnName column, ConvertType.Settings settings, PythonNode node) {
    Code cells = Code.of("table[%s]", column);
    ColumnType from = node.schema().column(column).type();
    Conversion conversion = settings.conversion();
    ColumnType to = conversion.type();
    boolean coerces = settings.invalid() == ConvertType.Invalid.MISSING;
    if (to == ColumnType.TEXT) {
      return Code.of(
          from == ColumnType.BOOLEAN ? "to_text(%s.astype(\"boolean\"))" : "to_text(%s)", cells);
    }
    if (from == ColumnType.TEXT || (Cells.isTime(to) && !Cells.isTime(from))) {
      cells =
          read(
              column,
              from == ColumnType.TEXT ? cells : Code.of("to_text(%s)", cells),
              conversion,
              coerces,
              node);
    } else if (to == ColumnType.BOOLEAN) {
      return Call.of("to_boolean", cells).with("coerce", coerces, false).code();
    }
    return switch (to) {
      case INTEGER ->
          Call.of("to_integer", cells)
              .with("rounding", conversion.rounding().name().toLowerCase(Locale.ROOT), "none")
              .with("coerce", coerces, false)
              .code();
      case NUMBER -> Code.of("%s.astype(float)", cells);
      case DATE -> Code.of("%s.dt.normalize()", cells);
      default -> cells;
    };
  }

  /** Integers are read as numbers, and rounded afterwards. */
  private static Code read(
      ColumnName column, Code cells, Conversion conversion, boolean coerces, PythonNode node) {
    Texts texts =
        Texts.from(
            node.rows()
                .orElseThrow(
                    () ->
                        new NotInPythonException(
                            "Its rows are not known before a file is written."))
                .whole()
                .values(column));
    Conversion unrounded =
        conversion.type() == ColumnType.INTEGER
            ? new Conversion(
                ColumnType.NUMBER,
                conversion.decimal(),
                conversion.rounding(),
                conversion.dateOrder())
            : conversion;
    Spellings spellings = new Spellings(column, texts, unrounded.apply(texts));
    boolean coercionSuffices =
        coerces && (!conversion.type().isNumeric() || spellings.arePlainNumbers('.'));
    return spellings.conversion(
        spellings.markers().isEmpty() || coercionSuffices
            ? cells
            : Code.of("%s.replace(%s, np.nan)", cells, spellings.markers()),
        coerces);
  }
}
