package dev.opflow.data.files.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Makes {@link Cells} from values that a library hands over one by one. */
public final class CellsBuilder {
  private static final int FULL_CELLS = 65_536;

  private final CellIndex index = new CellIndex(1_024);
  private byte[] bytes = new byte[8_192];
  private int length;

  /** Sets a cell of the unfinished row to a text, as a person may have typed it. */
  public void text(int column, String text) {
    put(column, text, false);
  }

  /** Sets a cell of the unfinished row to a number, as a program spells it. */
  public void number(int column, String digits) {
    put(column, digits, true);
  }

  /** Sets a cell of the unfinished row to a number whose digits are a range of an array. */
  public void number(int column, char[] digits, int offset, int count) {
    reserve(count);
    for (int i = 0; i < count; i++) {
      bytes[length + i] = (byte) digits[offset + i];
    }
    index.set(column, length, length + count, true);
    length += count;
  }

  /** Whether the unfinished row holds nothing but spaces. */
  public boolean isBlank() {
    return index.isBlank(bytes);
  }

  /** Forgets the unfinished row. */
  public void dropRow() {
    index.dropRow();
  }

  /** Finishes a row that starts on that line. */
  public void endRow(long line, boolean isAfterGap) {
    index.endRow(line, isAfterGap);
  }

  /** The number of finished rows. */
  public int rowCount() {
    return index.rowCount();
  }

  /** Whether the rows are enough for a block. */
  public boolean isFull(Visit visit) {
    return (index.size() >= FULL_CELLS && !visit.wantsMoreRows(index))
        || rowCount() >= FULL_CELLS
        || length >= Limits.ROW_BYTES;
  }

  /** The finished rows. */
  public Cells build() {
    return index.toCells(bytes);
  }

  private void put(int column, String text, boolean isExact) {
    byte[] encoded = text.getBytes(UTF_8);
    reserve(encoded.length);
    System.arraycopy(encoded, 0, bytes, length, encoded.length);
    index.set(column, length, length + encoded.length, isExact);
    length += encoded.length;
  }

  private void reserve(int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * bytes.length));
    }
  }
}
