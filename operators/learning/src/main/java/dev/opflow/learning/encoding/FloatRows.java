package dev.opflow.learning.encoding;

import dev.opflow.api.memory.Memory;
import dev.opflow.api.memory.Overflow;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;

/** Rows of floats to read in any order: in an array or, if they are many, in mapped files. */
sealed interface FloatRows {
  /** Rows of zeros. */
  static FloatRows of(int rowCount, int width) {
    long bytes = (long) rowCount * width * Float.BYTES;
    return Memory.get()
        .overflowFor(bytes)
        .<FloatRows>map(overflow -> Mapped.of(rowCount, width, overflow))
        .orElseGet(() -> new OnHeap(new float[Math.multiplyExact(rowCount, width)], width));
  }

  float get(int row, int column);

  void copyRow(int row, float[] to, int offset);

  /** Writes as many rows as the cells fill. Threads may write different rows at once. */
  void putRows(int firstRow, float[] cells);

  record OnHeap(float[] floats, int width) implements FloatRows {
    @Override
    public float get(int row, int column) {
      return floats[row * width + column];
    }

    @Override
    public void copyRow(int row, float[] to, int offset) {
      System.arraycopy(floats, row * width, to, offset, width);
    }

    @Override
    public void putRows(int firstRow, float[] cells) {
      System.arraycopy(cells, 0, floats, firstRow * width, cells.length);
    }
  }

  /**
   * One mapping holds less than 2 GB, so there are several, of 2 to the {@code shift} rows each.
   */
  record Mapped(FloatBuffer[] pages, int shift, int width) implements FloatRows {
    private static final int MAX_PAGE_FLOATS = 1 << 26;

    static Mapped of(int rowCount, int width, Overflow overflow) {
      int pageRows = Integer.highestOneBit(MAX_PAGE_FLOATS / width);
      FloatBuffer[] pages = new FloatBuffer[Math.ceilDiv(rowCount, pageRows)];
      Arrays.setAll(
          pages,
          page ->
              overflow
                  .map(Math.min(pageRows, rowCount - page * pageRows) * width * Float.BYTES)
                  .order(ByteOrder.nativeOrder())
                  .asFloatBuffer());
      return new Mapped(pages, Integer.numberOfTrailingZeros(pageRows), width);
    }

    @Override
    public float get(int row, int column) {
      return pages[row >> shift].get(start(row) + column);
    }

    @Override
    public void copyRow(int row, float[] to, int offset) {
      pages[row >> shift].get(start(row), to, offset, width);
    }

    @Override
    public void putRows(int firstRow, float[] cells) {
      for (int offset = 0, row = firstRow; offset < cells.length; offset += width, row++) {
        pages[row >> shift].put(start(row), cells, offset, width);
      }
    }

    private int start(int row) {
      return (row & ((1 << shift) - 1)) * width;
    }
  }
}
