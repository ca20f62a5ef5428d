package dev.opflow.data.duck;

import dev.opflow.api.table.Texts;

/** Writes a text column into DuckDB's vectors. */
final class TextCells implements Filling {
  private final int[] codes;
  private final long[] halves;
  private long[] staged = {};

  TextCells(Texts texts, TextMemory memory) {
    TextMemory.Coded coded = memory.of(texts);
    this.codes = coded.codes();
    this.halves = coded.halves();
  }

  @Override
  public void fill(VectorMemory memory, int start, int rows) {
    staged = staged.length < 2 * rows ? new long[2 * rows] : staged;
    long[] cells = staged;
    for (int row = 0; row < rows; row++) {
      int code = codes[start + row];
      cells[2 * row] = halves[2 * code + 2];
      cells[2 * row + 1] = halves[2 * code + 3];
      if (code == Texts.MISSING) {
        memory.setNull(row);
      }
    }
    memory.cells().asLongBuffer().put(0, cells, 0, 2 * rows);
  }
}
