package dev.opflow.data.duck;

import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBWritableVector;

/** Copies one of our columns into DuckDB's vectors, stretch by stretch. */
interface Filling {
  /** The vector's cells have been marked as not null. */
  void fill(DuckDBWritableVector vector, VectorMemory memory, int start, int rows);

  static Filling of(Values values, TextMemory longTexts) {
    return switch (values) {
      case Numbers(double[] numbers) ->
          (_, memory, start, rows) -> copy(memory, numbers, start, rows);
      case Longs longs -> (_, memory, start, rows) -> copy(memory, longs, start, rows);
      case Texts texts -> new TextCells(texts, longTexts);
    };
  }

  private static void copy(VectorMemory memory, double[] numbers, int start, int rows) {
    memory.cells().asDoubleBuffer().put(0, numbers, start, rows);
    for (int row = 0; row < rows; row++) {
      if (Double.isNaN(numbers[start + row])) {
        memory.setNull(row);
      }
    }
  }

  private static void copy(VectorMemory memory, Longs values, int start, int rows) {
    ByteBuffer cells = memory.cells();
    long[] longs = values.longs();
    switch (values.type()) {
      case BOOLEAN -> {
        for (int row = 0; row < rows; row++) {
          cells.put(row, (byte) longs[start + row]);
        }
      }
      case DATE -> {
        for (int row = 0; row < rows; row++) {
          cells.putInt(row * Integer.BYTES, (int) longs[start + row]);
        }
      }
      default -> cells.asLongBuffer().put(0, longs, start, rows);
    }
    for (int row = 0; row < rows; row++) {
      if (longs[start + row] == Longs.MISSING) {
        memory.setNull(row);
      }
    }
  }
}
