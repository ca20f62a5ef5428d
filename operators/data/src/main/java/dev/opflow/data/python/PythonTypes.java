package dev.opflow.data.python;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import java.util.List;

/** Gives columns back the types that pandas blurs, for DuckDB and for files. */
public final class PythonTypes {
  private PythonTypes() {}

  /** A table in which these columns have integers, booleans and dates as such. */
  public static Code exact(Code table, List<Column> columns) {
    Call call =
        Call.of("with_types", table)
            .with("integers", of(ColumnType.INTEGER, columns), List.of())
            .with("booleans", of(ColumnType.BOOLEAN, columns), List.of())
            .with("dates", of(ColumnType.DATE, columns), List.of());
    return call.keywords().values().stream().allMatch(Call.Keyword::isUsual) ? table : call.code();
  }

  /** The columns of one type. */
  public static List<Column> of(ColumnType type, List<Column> columns) {
    return columns.stream().filter(column -> column.type() == type).toList();
  }
}
