package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.TidyText;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Tidying;
import dev.opflow.data.files.cells.Words;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Codes one column of a block as text. A string is made only for each distinct cell. */
final class TextCoder {
  private static final int MAX_PROBES = 8;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final Block block;
  private final Cells cells;
  private final int column;
  private final MissingWords missing;
  private final boolean tidies;

  /** The text of each code. Cells that are spelled differently may have the same. */
  private final List<String> texts = new ArrayList<>();

  /** An open hash table of the rows where a cell was first seen, each plus one. */
  private final int[] firstRows;

  private int firstTidiedRow = -1;

  TextCoder(Block block, int column, MissingWords missing, boolean tidies) {
    this.block = block;
    this.cells = block.cells();
    this.column = column;
    this.missing = missing;
    this.tidies = tidies;
    this.firstRows = new int[Integer.highestOneBit(cells.rowCount() + 1) << 2];
  }

  Texts code() {
    byte[] bytes = cells.bytes();
    int[] rowCodes = new int[cells.rowCount()];
    for (int row = 0; row < rowCodes.length; row++) {
      int cell = cells.cell(row, column);
      int start = cells.start(cell);
      int end = cells.end(cell);
      int firstRow = firstRowOf(row, bytes, start, end);
      rowCodes[row] = firstRow < row ? rowCodes[firstRow] : newCode(row, bytes, start, end);
    }
    return Texts.of(texts.toArray(String[]::new)).take(rowCodes);
  }

  /** The first row whose text was changed, or -1. */
  int firstTidiedRow() {
    return firstTidiedRow;
  }

  /** The first row with the same bytes; this one, if a few probes find none. */
  private int firstRowOf(int row, byte[] bytes, int start, int end) {
    int slot = (int) (hash(bytes, start, end) >>> Long.numberOfLeadingZeros(firstRows.length - 1L));
    for (int probes = 0; probes < MAX_PROBES; probes++) {
      if (firstRows[slot] == 0) {
        firstRows[slot] = row + 1;
        return row;
      }
      int other = cells.cell(firstRows[slot] - 1, column);
      if (Arrays.equals(bytes, start, end, bytes, cells.start(other), cells.end(other))) {
        return firstRows[slot] - 1;
      }
      slot = (slot + 1) & (firstRows.length - 1);
    }
    return row;
  }

  private static long hash(byte[] bytes, int start, int end) {
    long hash = 0;
    int at = start;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      hash = Long.rotateLeft((hash + Words.at(bytes, at)) * GOLDEN_RATIO, Integer.SIZE);
    }
    for (; at < end; at++) {
      hash = 31 * hash + bytes[at];
    }
    return hash * GOLDEN_RATIO;
  }

  private int newCode(int row, byte[] bytes, int start, int end) {
    int first = Tidying.start(bytes, start, end);
    int last = Tidying.end(bytes, first, end);
    if (start == end || missing.isStated(bytes, first, last)) {
      return Texts.MISSING;
    }
    String written = new String(bytes, start, end - start, UTF_8);
    if (written.indexOf('\uFFFD') >= 0) {
      checkEncoding(row, ByteBuffer.wrap(bytes, start, end - start));
    }
    // A letter for each byte means ASCII, in which only spaces at the ends can be untidy.
    boolean isTidy = written.length() == last - first && last - first == end - start;
    String text = tidies && !isTidy ? TidyText.of(written) : written;
    if (text.isEmpty()) {
      return Texts.MISSING;
    }
    if (firstTidiedRow < 0 && !text.equals(written)) {
      firstTidiedRow = row;
    }
    texts.add(text);
    return texts.size() - 1;
  }

  private void checkEncoding(int row, ByteBuffer cell) {
    try {
      UTF_8.newDecoder().decode(cell);
    } catch (CharacterCodingException _) {
      throw new ProblemException(
          "encoding",
          "The column %s has bytes in %s that are not UTF-8. Set the encoding that the file was saved in."
              .formatted(Inferences.quote(block.names().get(column)), block.place(row)));
    }
  }
}
