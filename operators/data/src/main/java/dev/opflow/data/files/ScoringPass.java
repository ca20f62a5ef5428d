package dev.opflow.data.files;

import dev.opflow.api.Workers;
import dev.opflow.api.model.RowScorer;
import dev.opflow.api.table.Batch;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.cells.TableWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One walk through the rows of some files, which scores and writes a few blocks at a time. */
final class ScoringPass {
  /** What one thread scores at once: enough for a forest to be quick, and a few megabytes. */
  private static final int CELLS_AT_ONCE = 400_000;

  /** Blocks of long texts have few cells, so they are counted too. */
  private static final int BLOCKS_AT_ONCE = 8;

  private final RowScorer scorer;
  private final TableWriter writer;
  private final boolean mustBePlain;
  private final Workers workers;
  private final UnseenValues unseen = new UnseenValues();
  private final List<Batch> waiting = new ArrayList<>();
  private long waitingCells;
  private long rows;

  /** Some text shows that the file should have begun with a byte-order mark. */
  static final class MarkNeeded extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private record Piece(Batch scored, Map<String, Map<String, Long>> unseen) {}

  /** A pass that ends with {@link MarkNeeded} if the text must be plain, and is not. */
  ScoringPass(RowScorer scorer, TableWriter writer, boolean mustBePlain, Workers workers) {
    this.scorer = scorer;
    this.writer = writer;
    this.mustBePlain = mustBePlain;
    this.workers = workers;
  }

  void run(Content content) throws IOException {
    content.forEach(this::take);
    writeWaiting();
    writer.finish();
  }

  long rows() {
    return rows;
  }

  UnseenValues unseen() {
    return unseen;
  }

  private void take(Batch block) {
    waiting.add(block);
    waitingCells += (long) block.rowCount() * scorer.schema().columns().size();
    if (waitingCells >= (long) CELLS_AT_ONCE * workers.threads()
        || waiting.size() >= BLOCKS_AT_ONCE * workers.threads()) {
      try {
        writeWaiting();
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }

  /** Shares the rows out evenly. With many classes, that takes several rounds. */
  private void writeWaiting() throws IOException {
    if (waitingCells == 0) {
      return;
    }
    Batch all = Batch.concat(List.copyOf(waiting));
    int threads = workers.threads();
    long rounds = Math.max(1, waitingCells / ((long) CELLS_AT_ONCE * threads));
    int roundRows = (int) Math.ceilDiv(all.rowCount(), rounds);
    for (int start = 0; start < all.rowCount(); start += roundRows) {
      Batch round = all.slice(start, Math.min(all.rowCount(), start + roundRows));
      int cellsEach = Math.ceilDiv(round.rowCount(), threads) * round.names().size();
      List<Piece> pieces = workers.map(TableWriter.slices(List.of(round), cellsEach), this::score);
      pieces.forEach(piece -> unseen.add(piece.unseen()));
      writer.write(pieces.stream().map(Piece::scored).toList());
    }
    rows += all.rowCount();
    waiting.clear();
    waitingCells = 0;
  }

  private Piece score(Batch raw) {
    Batch scored = scorer.score(raw, workers);
    if (mustBePlain && !PlainText.fills(scored)) {
      throw new MarkNeeded();
    }
    return new Piece(scored, scorer.unseen(raw));
  }
}
