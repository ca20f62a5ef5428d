package dev.opflow.data.duck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** Copies DuckDB's vectors into our columns. They have just the types of {@link Sql#type}. */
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
      case NUMBER -> numbers(VectorMemory.of(vector), rows);
      case TEXT -> texts(vector, rows);
      case INTEGER, BOOLEAN, DATE, TIMESTAMP -> longs(VectorMemory.of(vector), type, rows);
    };
  }

  private static Numbers numbers(VectorMemory memory, int rows) {
    double[] numbers = new double[rows];
    memory.cells().asDoubleBuffer().get(0, numbers);
    memory.forEachNull(rows, row -> numbers[row] = Double.NaN);
    return new Numbers(numbers);
  }

  private static Texts texts(DuckDBReadableVector vector, int rows) {
    ByteBuffer cells = VectorMemory.of(vector).cells();
    byte[] inline = new byte[VectorMemory.INLINE_BYTES];
    @Nullable String[] texts = new String[rows];
    for (int row = 0; row < rows; row++) {
      int offset = row * VectorMemory.TEXT_CELL_BYTES;
      if (vector.isNull(row) || cells.getInt(offset) > inline.length) {
        texts[row] = vector.getString(row);
      } else {
        cells.get(offset + Integer.BYTES, inline);
        texts[row] = new String(inline, 0, cells.getInt(offset), UTF_8);
      }
    }
    return Texts.of(texts);
  }

  private static Longs longs(VectorMemory memory, ColumnType type, int rows) {
    ByteBuffer cells = memory.cells();
    long[] longs = new long[rows];
    switch (type) {
      case BOOLEAN -> Arrays.setAll(longs, row -> cells.get(row) == 0 ? 0 : 1);
      case DATE -> Arrays.setAll(longs, row -> cells.getInt(row * Integer.BYTES));
      default -> cells.asLongBuffer().get(0, longs);
    }
    memory.forEachNull(rows, row -> longs[row] = Longs.MISSING);
    return new Longs(type, longs);
  }
}
