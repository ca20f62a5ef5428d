package dev.opflow.data.duck;

import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBWritableVector;

/** Copies a stretch of one of our columns into a DuckDB vector. */
final class Filling {
  private Filling() {}

  static void fill(DuckDBWritableVector vector, Values values, int start, int rows) {
    VectorMemory memory = VectorMemory.of(vector);
    memory.clearNulls(rows);
    switch (values) {
      case Numbers(double[] numbers) -> fill(memory, numbers, start, rows);
      case Longs longs -> fill(memory, longs, start, rows);
      case Texts texts -> fill(vector, memory, texts, start, rows);
    }
  }

  private static void fill(VectorMemory memory, double[] numbers, int start, int rows) {
    memory.cells().asDoubleBuffer().put(0, numbers, start, rows);
    for (int row = 0; row < rows; row++) {
      if (Double.isNaN(numbers[start + row])) {
        memory.setNull(row);
      }
    }
  }

  private static void fill(VectorMemory memory, Longs values, int start, int rows) {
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

  private static void fill(
      DuckDBWritableVector vector, VectorMemory memory, Texts texts, int start, int rows) {
    for (int row = 0; row < rows; row++) {
      String text = texts.text(start + row);
      if (text == null) {
        memory.setNull(row);
      } else if (!putInline(memory.cells(), row * VectorMemory.TEXT_CELL_BYTES, text)) {
        vector.setString(row, text);
      }
    }
  }

  /** Writes a text into its cell, if it is short and plain ASCII. */
  private static boolean putInline(ByteBuffer cells, int offset, String text) {
    if (text.length() > VectorMemory.INLINE_BYTES) {
      return false;
    }
    // DuckDB compares whole cells, so the bytes after the text must be zero.
    cells.putLong(offset, 0).putLong(offset + Long.BYTES, 0).putInt(offset, text.length());
    int bits = 0;
    for (int index = 0; index < text.length(); index++) {
      bits |= text.charAt(index);
      cells.put(offset + Integer.BYTES + index, (byte) text.charAt(index));
    }
    return bits < 0x80;
  }
}
