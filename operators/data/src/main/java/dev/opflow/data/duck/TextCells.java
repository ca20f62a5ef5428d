package dev.opflow.data.duck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Texts;
import dev.opflow.data.shape.Cells;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import org.duckdb.DuckDBWritableVector;

/** Writes a text column into DuckDB's vectors. Each text is encoded once, while there is room. */
final class TextCells implements Filling {
  private final Texts texts;

  /** The two halves of each code's cell, after those of a missing one. */
  private final long[] halves;

  /** The codes whose texts found no room, and which the driver must copy for each row. */
  private final BitSet unstored = new BitSet();

  private long[] staged = {};

  TextCells(Texts column, TextMemory longTexts) {
    texts = Cells.compact(column);
    halves = new long[2 * (texts.dictionary().length + 1)];
    ByteBuffer cell =
        ByteBuffer.allocate(VectorMemory.TEXT_CELL_BYTES).order(ByteOrder.nativeOrder());
    for (int code = 0; code < texts.dictionary().length; code++) {
      if (encode(texts.dictionary()[code].getBytes(UTF_8), cell, longTexts)) {
        halves[2 * code + 2] = cell.getLong(0);
        halves[2 * code + 3] = cell.getLong(Long.BYTES);
      } else {
        unstored.set(code);
      }
    }
  }

  @Override
  public void fill(DuckDBWritableVector vector, VectorMemory memory, int start, int rows) {
    staged = staged.length < 2 * rows ? new long[2 * rows] : staged;
    long[] cells = staged;
    int[] codes = texts.codes();
    for (int row = 0; row < rows; row++) {
      int code = codes[start + row];
      cells[2 * row] = halves[2 * code + 2];
      cells[2 * row + 1] = halves[2 * code + 3];
      if (code == Texts.MISSING) {
        memory.setNull(row);
      }
    }
    memory.cells().asLongBuffer().put(0, cells, 0, 2 * rows);
    for (int row = 0; row < rows && !unstored.isEmpty(); row++) {
      int code = codes[start + row];
      if (code != Texts.MISSING && unstored.get(code)) {
        vector.setString(row, texts.dictionary()[code]);
      }
    }
  }

  /** Says whether the cell is complete. */
  private static boolean encode(byte[] text, ByteBuffer cell, TextMemory longTexts) {
    // DuckDB compares whole cells, so the bytes after a short text must be zero.
    cell.putLong(0, 0).putLong(Long.BYTES, 0).putInt(0, text.length);
    if (text.length <= VectorMemory.INLINE_BYTES) {
      cell.put(Integer.BYTES, text);
      return true;
    }
    long address = longTexts.store(text);
    cell.put(Integer.BYTES, text, 0, VectorMemory.PREFIX_BYTES).putLong(Long.BYTES, address);
    return address != TextMemory.NOWHERE;
  }
}
