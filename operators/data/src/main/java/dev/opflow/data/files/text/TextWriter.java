package dev.opflow.data.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.table.Batch;
import dev.opflow.data.files.cells.PieceWriter;
import dev.opflow.data.files.cells.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** Writes a table as UTF-8 text. Several threads spell its rows, and one writes them in order. */
public final class TextWriter implements PieceWriter {
  private static final long BYTES_AT_ONCE = 1 << 20;
  private static final int SLICES_PER_THREAD = 8;

  private final OutputStream out;
  private final RowSpeller speller;
  private final RowStyle style;
  private final Workers workers;

  private List<Utf8Buffer> spelled = List.of();
  private boolean hasRows;

  /** A writer that closes the stream. */
  public TextWriter(OutputStream out, List<String> names, RowStyle style, Workers workers) {
    this.out = out;
    this.speller = new RowSpeller(names, style);
    this.style = style;
    this.workers = workers;
  }

  @Override
  public void write(List<Batch> batches) throws IOException {
    List<Batch> slices = new ArrayList<>();
    for (Batch batch : batches) {
      for (Batch slice : TableWriter.slices(List.of(batch), cellsAtOnce(batch))) {
        slices.add(slice);
        if (slices.size() == SLICES_PER_THREAD * workers.threads()) {
          spellWhileWriting(slices);
          slices.clear();
        }
      }
    }
    spellWhileWriting(slices);
  }

  @Override
  public Portable<List<Batch>, byte[]> encoder() {
    RowSpeller portable = speller;
    return batches -> portable.spell(batches).toBytes();
  }

  @Override
  public void append(byte[] piece) throws IOException {
    writeSpelled();
    startRows();
    out.write(piece);
  }

  @Override
  public void finish() throws IOException {
    writeSpelled();
    out.write(((hasRows ? "" : style.opening()) + style.closing(hasRows)).getBytes(UTF_8));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private static int cellsAtOnce(Batch batch) {
    long cells = (long) batch.rowCount() * batch.names().size();
    return (int) (BYTES_AT_ONCE * cells / Math.max(1, RowSpeller.likelyBytes(batch)));
  }

  /** The first task writes the rows that were spelled last. */
  private void spellWhileWriting(List<Batch> slices) {
    Utf8Buffer[] next = new Utf8Buffer[slices.size()];
    workers.forEach(
        1 + slices.size(),
        task -> {
          if (task == 0) {
            Uncheck.run(this::writeSpelled);
          } else {
            next[task - 1] = speller.spell(List.of(slices.get(task - 1)));
          }
        });
    spelled = List.of(next);
  }

  private void writeSpelled() throws IOException {
    for (Utf8Buffer text : spelled) {
      startRows();
      text.writeTo(out);
    }
    spelled = List.of();
  }

  private void startRows() throws IOException {
    out.write((hasRows ? style.betweenRows() : style.opening()).getBytes(UTF_8));
    hasRows = true;
  }
}
