package dev.opflow.data.duck;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Copies DuckDB's vectors into our columns. */
final class Chunks {
  private Chunks() {}

  static Batch toBatch(DuckDBDataChunkReader chunk, Schema schema) {
    int rows = Math.toIntExact(chunk.rowCount());
    Map<String, Values> cells = new LinkedHashMap<>();
    for (Column column : schema.columns()) {
      cells.put(column.name(), values(chunk.vector(cells.size()), column.type(), rows));
    }
    return Batch.of(rows, cells);
  }

  private static Values values(DuckDBReadableVector vector, ColumnType type, int rows) {
    return switch (type) {
      case NUMBER -> numbers(vector, rows);
      case TEXT -> texts(vector, rows);
      case INTEGER -> longs(vector, type, rows, vector::getLong);
      case BOOLEAN -> longs(vector, type, rows, row -> vector.getBoolean(row) ? 1 : 0);
      case DATE -> longs(vector, type, rows, row -> vector.getLocalDate(row).toEpochDay());
      case TIMESTAMP ->
          longs(vector, type, rows, row -> Spelling.micros(vector.getLocalDateTime(row)));
    };
  }

  private static Numbers numbers(DuckDBReadableVector vector, int rows) {
    double[] numbers = new double[rows];
    for (int row = 0; row < rows; row++) {
      numbers[row] = vector.getDouble(row, Double.NaN);
    }
    return new Numbers(numbers);
  }

  private static Texts texts(DuckDBReadableVector vector, int rows) {
    @Nullable String[] texts = new String[rows];
    Arrays.setAll(texts, vector::getString);
    return Texts.of(texts);
  }

  private static Longs longs(
      DuckDBReadableVector vector, ColumnType type, int rows, IntToLongFunction cell) {
    long[] longs = new long[rows];
    for (int row = 0; row < rows; row++) {
      longs[row] = vector.isNull(row) ? Longs.MISSING : cell.applyAsLong(row);
    }
    return new Longs(type, longs);
  }
}
