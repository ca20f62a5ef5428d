package dev.opflow.data.duck;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.sql.SQLException;
import org.duckdb.DuckDBAppender;

/** Copies our columns into a DuckDB table. */
final class Appending {
  private Appending() {}

  static void append(Batch batch, DuckDBAppender appender) throws SQLException {
    Values[] columns = batch.names().stream().map(batch::values).toArray(Values[]::new);
    for (int row = 0; row < batch.rowCount(); row++) {
      appender.beginRow();
      for (Values column : columns) {
        append(column, row, appender);
      }
      appender.endRow();
    }
  }

  private static void append(Values column, int row, DuckDBAppender appender) throws SQLException {
    if (column.isMissing(row)) {
      appender.appendNull();
      return;
    }
    switch (column) {
      case Numbers(double[] numbers) -> appender.append(numbers[row]);
      case Texts texts -> appender.append(texts.text(row));
      case Longs(ColumnType type, long[] longs) -> {
        switch (type) {
          case BOOLEAN -> appender.append(longs[row] != 0);
          case DATE -> appender.appendEpochDays(Math.toIntExact(longs[row]));
          case TIMESTAMP -> appender.appendEpochMicros(longs[row]);
          default -> appender.append(longs[row]);
        }
      }
    }
  }
}
