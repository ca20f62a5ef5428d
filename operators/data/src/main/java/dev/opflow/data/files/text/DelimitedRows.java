package dev.opflow.data.files.text;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.data.files.cells.CellIndex;
import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Limits;
import dev.opflow.data.files.cells.Provenance;
import dev.opflow.data.files.cells.Visit;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Walks through a text file, in blocks of rows small enough to stay in the processor's cache. */
final class DelimitedRows implements Cursor<Cells> {
  private static final int FIRST_BLOCK_BYTES = 1 << 16;
  private static final int BLOCK_BYTES = 1 << 18;

  private final InputStream text;
  private final RowSplitter splitter;
  private final Provenance provenance;
  private final Visit visit;
  private final Extent extent;
  private byte[] rest;
  private int blockBytes = FIRST_BLOCK_BYTES;
  private int expectedCells = 1_024;
  private boolean isExhausted;

  /**
   * Which rows a text holds.
   *
   * @param endsFile if not, a last row without its line end is left unfinished
   * @param lastLine no row that starts below this is looked at
   */
  record Extent(Onset onset, boolean endsFile, long lastLine) {}

  DelimitedRows(
      InputStream text, Extent extent, Dialect dialect, Provenance provenance, Visit visit) {
    this.text = text;
    this.extent = extent;
    this.rest = extent.onset().unfinishedRow();
    this.splitter = new RowSplitter(dialect, provenance, extent.onset().line());
    this.provenance = provenance;
    this.visit = visit;
  }

  /** How matters stand after the rows so far. */
  Onset onset() {
    return new Onset(rest, splitter.line());
  }

  @Override
  public @Nullable Cells next() throws IOException {
    CellIndex index = new CellIndex(expectedCells);
    byte[] bytes = rest;
    int limit = rest.length;
    int start = 0;
    while (!isExhausted && (index.rowCount() == 0 || wantsMore(index, limit))) {
      if (index.rowCount() == 0 && start > 0) {
        // Nothing but empty rows so far.
        bytes = Arrays.copyOfRange(bytes, start, limit);
        limit -= start;
        start = 0;
      }
      if (limit - start > Limits.ROW_BYTES) {
        throw rowTooLong();
      }
      bytes = Arrays.copyOf(bytes, Math.max(blockBytes, 2 * limit));
      limit += text.readNBytes(bytes, limit, bytes.length - limit);
      isExhausted = limit < bytes.length;
      start = splitRows(bytes, start, limit, index);
      isExhausted |= isPastLastLine();
    }
    rest = Arrays.copyOfRange(bytes, start, limit);
    blockBytes = Math.clamp(bytes.length, BLOCK_BYTES, Limits.ROW_BYTES);
    expectedCells = index.size() + index.size() / 8;
    return index.rowCount() == 0 ? null : index.toCells(bytes);
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private boolean wantsMore(CellIndex index, int byteCount) {
    return visit.wantsMoreRows(index) && byteCount < Limits.ROW_BYTES;
  }

  /** Splits all complete rows, and says where the first incomplete one starts. */
  private int splitRows(byte[] bytes, int first, int limit, CellIndex index) {
    splitter.use(bytes, limit, isExhausted && extent.endsFile());
    int start = first;
    for (int next;
        start < limit
            && !isPastLastLine()
            && (next = splitter.split(start, index)) != RowSplitter.INCOMPLETE; ) {
      start = next;
    }
    if (splitter.firstUnguarded() > 0) {
      visit
          .inferences()
          .noticeFirst(
              "formula guards of " + visit.file(),
              "The apostrophe that keeps a spreadsheet from running a text as a formula was removed, first in %s."
                  .formatted(provenance.place(splitter.firstUnguarded())),
              Optional.of(new Suggestion("Keep the apostrophes", Map.of("formulaGuards", false))));
    }
    return start;
  }

  boolean isPastLastLine() {
    return splitter.line() > extent.lastLine();
  }

  private ProblemException rowTooLong() {
    return new ProblemException(
        "path",
        "The row that starts in %s is longer than the limit of %d MB. Look there for a quote that is never closed."
            .formatted(provenance.place(splitter.line()), Limits.ROW_BYTES >> 20));
  }
}
