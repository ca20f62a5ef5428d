package dev.opflow.data.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.data.files.cells.CellIndex;
import dev.opflow.data.files.cells.Limits;
import dev.opflow.data.files.cells.Provenance;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;

/**
 * Splits the text in a buffer into cells, one row at a time. The rules are those of RFC 4180, and
 * also allow any line ends, spaces around a quoted cell, and quotes inside an unquoted one.
 */
final class RowSplitter {
  /** The buffer ends before the row does. */
  static final int INCOMPLETE = -1;

  private final Dialect dialect;
  private final Provenance provenance;
  private final byte[] separator;
  private final boolean splitsAtSpaces;
  private final int quote;

  /** The cells of the current row whose bytes must still be changed. */
  private final BitSet escaped = new BitSet();

  private final BitSet apostrophes = new BitSet();
  private byte[] bytes = {};
  private int limit;
  private boolean endsFile;
  private long line;
  private int innerBreaks;
  private int quotedCells;
  private boolean afterGap;
  private long firstUnguarded;

  RowSplitter(Dialect dialect, Provenance provenance, long firstLine) {
    this.line = firstLine;
    this.dialect = dialect;
    this.provenance = provenance;
    this.separator = (dialect.separator().isEmpty() ? "\n" : dialect.separator()).getBytes(UTF_8);
    this.splitsAtSpaces = dialect.separator().equals(Dialect.SPACES);
    this.quote = dialect.quoting().mark();
  }

  /** Turns to a buffer. Splitting changes its bytes where quotes are escaped. */
  void use(byte[] newBytes, int newLimit, boolean newEndsFile) {
    bytes = newBytes;
    limit = newLimit;
    endsFile = newEndsFile;
  }

  /** The line on which the next row starts. */
  long line() {
    return line;
  }

  /** The first line from which a {@link FormulaGuard} was removed, or 0. */
  long firstUnguarded() {
    return firstUnguarded;
  }

  /** Adds the row that starts there, unless it is empty, and says where the next one starts. */
  int split(int start, CellIndex index) {
    escaped.clear();
    apostrophes.clear();
    innerBreaks = 0;
    quotedCells = 0;
    int at = addCell(addPlainCells(start, index), index);
    while (at < limit && !ByteSearch.isBreak(bytes[at])) {
      if (index.width() > Limits.COLUMNS) {
        throw Limits.tooManyColumns(provenance.place(line));
      }
      at = addCell(addPlainCells(at + separator.length, index), index);
    }
    // Only the byte after a carriage return shows whether the line end is over.
    if (!endsFile && (at == limit || (at + 1 == limit && bytes[at] == '\r'))) {
      index.dropRow();
      return INCOMPLETE;
    }
    finishRow(index);
    return Math.min(limit, at + (isCrLf(at) ? 2 : 1));
  }

  /**
   * Adds the cells from there on that need no care and have a separator after them, and says where
   * the next starts. No look at the text waits for the one before it, as it does cell by cell.
   */
  private int addPlainCells(int first, CellIndex index) {
    int start = first;
    if (separator.length > 1 || splitsAtSpaces || isUnusual(start)) {
      return start;
    }
    int wanted = separator[0] & 0xFF;
    int end = limit - Long.SIZE;
    for (int at = first; at <= end; at += Long.SIZE) {
      for (long hits = ByteSearch.breaksOr(wanted, bytes, at); hits != 0; hits &= hits - 1) {
        int hit = at + Long.numberOfTrailingZeros(hits);
        if (ByteSearch.isBreak(bytes[hit]) || index.width() >= Limits.COLUMNS) {
          return start;
        }
        index.add(start, hit);
        start = hit + 1;
        if (isUnusual(start)) {
          return start;
        }
      }
    }
    return start;
  }

  private boolean isUnusual(int start) {
    return start < limit && bytes[start] <= FormulaGuard.MARK;
  }

  /** Adds a cell, and says where the separator or the line end after it is. */
  private int addCell(int start, CellIndex index) {
    if (isUnusual(start)) {
      return addUnusualCell(start, index);
    }
    int end = endOfCell(start);
    index.add(start, end);
    return end;
  }

  /** Adds a cell that may start with a space, a quote, an apostrophe or a hash. */
  private int addUnusualCell(int start, CellIndex index) {
    int first = afterPadding(start);
    if (first < limit && bytes[first] == quote) {
      return addQuotedCell(first, index);
    }
    if (splitsAtSpaces && (first == limit || ByteSearch.isBreak(bytes[first]))) {
      return first;
    }
    int end = endOfCell(first);
    if (splitsAtSpaces && index.width() == 0 && end == first + 1 && bytes[first] == '#') {
      // The words of a comment are no cells.
      end = ByteSearch.breakOr((byte) '\n', bytes, first, limit);
    }
    add(splitsAtSpaces ? first : start, end, index);
    return end;
  }

  private int addQuotedCell(int open, CellIndex index) {
    int breaksBefore = innerBreaks;
    int close = closingQuote(open + 1, index.width());
    if (close == limit) {
      if (endsFile) {
        throw badQuote(breaksBefore, index, "is never closed");
      }
      return limit;
    }
    int after = splitsAtSpaces ? close + 1 : afterPadding(close + 1);
    int end = endOfCell(after);
    if (end == after || (end == limit && !endsFile)) {
      quotedCells++;
      add(open + 1, close, index);
      return end;
    }
    if (endOfCell(open) != end) {
      throw badQuote(breaksBefore, index, "is closed in the middle of a cell");
    }
    // The quotes belong to the text, as in: "Rosebud" he said
    escaped.clear(index.width());
    index.add(open, end);
    return end;
  }

  private int closingQuote(int start, int column) {
    boolean backslashes = dialect.quoting() == Quoting.BACKSLASH;
    int at = start;
    while ((at = ByteSearch.breakOr((byte) quote, bytes, at, limit)) < limit) {
      if (bytes[at] != quote) {
        innerBreaks += isCrLf(at) ? 0 : 1;
        at++;
      } else if (backslashes && followsOddBackslashes(at, start)) {
        at++;
      } else if (!backslashes && at + 1 < limit && bytes[at + 1] == quote) {
        escaped.set(column);
        at += 2;
      } else {
        break;
      }
    }
    if (backslashes) {
      escaped.set(column);
    }
    return at;
  }

  private boolean followsOddBackslashes(int at, int start) {
    int first = at;
    while (first > start && bytes[first - 1] == '\\') {
      first--;
    }
    return (at - first) % 2 == 1;
  }

  private void add(int start, int end, CellIndex index) {
    if (start < end && bytes[start] == FormulaGuard.MARK && dialect.guarded()) {
      apostrophes.set(index.width());
    }
    index.add(start, end);
  }

  private int endOfCell(int start) {
    if (splitsAtSpaces) {
      int at = start;
      while (at < limit && !isPadding(bytes[at]) && !ByteSearch.isBreak(bytes[at])) {
        at++;
      }
      return at;
    }
    int at = ByteSearch.breakOr(separator[0], bytes, start, limit);
    while (separator.length > 1 && at < limit && !ByteSearch.isBreak(bytes[at]) && !separates(at)) {
      at = ByteSearch.breakOr(separator[0], bytes, at + 1, limit);
    }
    return at;
  }

  private boolean separates(int at) {
    int end = at + separator.length;
    return end <= limit && Arrays.equals(bytes, at, end, separator, 0, separator.length);
  }

  private int afterPadding(int start) {
    int at = start;
    while (at < limit && isPadding(bytes[at]) && (splitsAtSpaces || !separates(at))) {
      at++;
    }
    return at;
  }

  private static boolean isPadding(byte letter) {
    return letter == ' ' || letter == '\t';
  }

  private boolean isCrLf(int at) {
    return at + 1 < limit && bytes[at] == '\r' && bytes[at + 1] == '\n';
  }

  private void finishRow(CellIndex index) {
    // One pair of quotes is how a row of missing cells is told from an empty line.
    if (quotedCells != 1 && index.isBlank(bytes)) {
      index.dropRow();
      afterGap = true;
    } else {
      for (int column = -1; (column = escaped.nextSetBit(column + 1)) >= 0; ) {
        unescape(column, index);
      }
      for (int column = -1; (column = apostrophes.nextSetBit(column + 1)) >= 0; ) {
        unguard(column, index);
      }
      index.endRow(line, afterGap);
      afterGap = false;
    }
    line += 1 + innerBreaks;
  }

  private void unescape(int column, CellIndex index) {
    int start = index.start(column);
    index.set(column, start, dialect.quoting().unescape(bytes, start, index.end(column)), false);
  }

  private void unguard(int column, CellIndex index) {
    int start = index.start(column) + 1;
    int end = index.end(column);
    if (FormulaGuard.isNeeded(new String(bytes, start, end - start, UTF_8))) {
      index.set(column, start, end, false);
      firstUnguarded = firstUnguarded == 0 ? line : firstUnguarded;
    }
  }

  private ProblemException badQuote(int breaksBefore, CellIndex index, String fault) {
    return new ProblemException(
        "quotes",
        "The quote that opens column %d in %s %s. Correct it in the file or, if quotes are ordinary text there, set the quotes to none."
            .formatted(index.width() + 1, provenance.place(line + breaksBefore), fault),
        new Suggestion("Read quotes as text", Map.of("quotes", "none")));
  }
}
