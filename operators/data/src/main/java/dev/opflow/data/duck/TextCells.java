package dev.opflow.data.duck;

import dev.opflow.api.table.Texts;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.duckdb.DuckDBWritableVector;

/** Writes a text column into DuckDB's vectors. Each short text is encoded once. */
final class TextCells implements Filling {
  private static final long UNSEEN = 0;
  private static final long TOO_LONG = -1;

  private final Texts texts;

  /** The two halves of each code's cell. */
  private final long[] halves;

  private final ByteBuffer scratch =
      ByteBuffer.allocate(VectorMemory.TEXT_CELL_BYTES).order(ByteOrder.nativeOrder());

  TextCells(Texts texts) {
    this.texts = texts.dictionary().length > texts.size() ? texts.map(text -> text) : texts;
    this.halves = new long[2 * this.texts.dictionary().length];
  }

  @Override
  public void fill(DuckDBWritableVector vector, VectorMemory memory, int start, int rows) {
    ByteBuffer cells = memory.cells();
    int[] codes = texts.codes();
    for (int row = 0; row < rows; row++) {
      int code = codes[start + row];
      if (code == Texts.MISSING) {
        memory.setNull(row);
        continue;
      }
      if (halves[2 * code] == UNSEEN) {
        encode(code);
      }
      if (halves[2 * code] == TOO_LONG) {
        vector.setString(row, texts.dictionary()[code]);
      } else {
        cells.putLong(row * VectorMemory.TEXT_CELL_BYTES, halves[2 * code]);
        cells.putLong(row * VectorMemory.TEXT_CELL_BYTES + Long.BYTES, halves[2 * code + 1]);
      }
    }
  }

  private void encode(int code) {
    byte[] bytes = texts.dictionary()[code].getBytes(StandardCharsets.UTF_8);
    if (bytes.length > VectorMemory.INLINE_BYTES) {
      halves[2 * code] = TOO_LONG;
      return;
    }
    // DuckDB compares whole cells, so the bytes after the text must be zero.
    scratch.putLong(0, 0).putLong(Long.BYTES, 0).putInt(0, bytes.length).put(Integer.BYTES, bytes);
    halves[2 * code] = scratch.getLong(0);
    halves[2 * code + 1] = scratch.getLong(Long.BYTES);
  }
}
