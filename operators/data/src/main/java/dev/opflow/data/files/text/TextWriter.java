package dev.opflow.data.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.files.cells.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a table as UTF-8 text. Several threads spell its rows, and one writes them in order. */
public final class TextWriter implements TableWriter {
  private static final int CELLS_AT_ONCE = 100_000;
  private static final int SLICES_PER_THREAD = 8;

  /** With its separator, in most tables. */
  private static final int BYTES_OF_A_CELL = 10;

  private final OutputStream out;
  private final List<String> names;
  private final RowStyle style;
  private final Workers workers;
  private final byte[][] beforeCells;
  private boolean hasRows;

  /** Spells one column's cells, none of which is missing. */
  private interface Speller {
    void spell(int row, Utf8Buffer into);
  }

  /** A writer that closes the stream. */
  public TextWriter(OutputStream out, List<String> names, RowStyle style, Workers workers) {
    this.out = out;
    this.names = names;
    this.style = style;
    this.workers = workers;
    this.beforeCells =
        IntStream.range(0, names.size())
            .mapToObj(column -> style.beforeCell(column).getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  @Override
  public void write(List<Batch> batches) throws IOException {
    Deque<Batch> slices = new ArrayDeque<>(TableWriter.slices(batches, CELLS_AT_ONCE));
    while (!slices.isEmpty()) {
      int count = Math.min(slices.size(), SLICES_PER_THREAD * workers.threads());
      List<Batch> next = Stream.generate(slices::removeFirst).limit(count).toList();
      for (Utf8Buffer text : workers.map(next, this::spell)) {
        out.write((hasRows ? style.betweenRows() : style.opening()).getBytes(UTF_8));
        text.writeTo(out);
        hasRows = true;
      }
    }
  }

  @Override
  public void finish() throws IOException {
    out.write(((hasRows ? "" : style.opening()) + style.closing(hasRows)).getBytes(UTF_8));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private Utf8Buffer spell(Batch rows) {
    Values[] columns = names.stream().map(rows::values).toArray(Values[]::new);
    Speller[] spellers = Stream.of(columns).map(this::speller).toArray(Speller[]::new);
    byte[] missing = style.missing().getBytes(UTF_8);
    byte[] afterRow = style.afterRow().getBytes(UTF_8);
    byte[] betweenRows = style.betweenRows().getBytes(UTF_8);
    Utf8Buffer text = new Utf8Buffer(BYTES_OF_A_CELL * rows.rowCount() * columns.length);
    for (int row = 0; row < rows.rowCount(); row++) {
      if (row > 0) {
        text.add(betweenRows);
      }
      if (isEmpty(columns, row)) {
        text.add(style.emptyRowMark());
      }
      for (int column = 0; column < columns.length; column++) {
        text.add(beforeCells[column]);
        if (columns[column].isMissing(row)) {
          text.add(missing);
        } else {
          spellers[column].spell(row, text);
        }
      }
      text.add(afterRow);
    }
    return text;
  }

  private static boolean isEmpty(Values[] columns, int row) {
    for (Values column : columns) {
      if (!column.isMissing(row)
          && !(column instanceof Texts && requireNonNull(column.text(row)).isBlank())) {
        return false;
      }
    }
    return true;
  }

  private Speller speller(Values values) {
    return switch (values) {
      case Texts texts -> textSpeller(texts);
      case Numbers(double[] numbers) ->
          (row, into) -> {
            if (Double.isFinite(numbers[row])) {
              into.addNumber(numbers[row]);
            } else {
              into.add(style.literal(Spelling.of(numbers[row])));
            }
          };
      case Longs(ColumnType type, long[] longs) ->
          switch (type) {
            case INTEGER -> (row, into) -> into.addInteger(longs[row]);
            case BOOLEAN -> (row, into) -> into.add(longs[row] == 0 ? "false" : "true");
            default -> (row, into) -> into.add(style.literal(requireNonNull(values.text(row))));
          };
    };
  }

  /** A text is escaped once, unless the dictionary is too large for that to pay. */
  private Speller textSpeller(Texts texts) {
    if (texts.dictionary().length > 4 * texts.size()) {
      return (row, into) -> into.add(style.text(requireNonNull(texts.text(row))));
    }
    byte[][] spelled = new byte[texts.dictionary().length][];
    return (row, into) -> {
      int code = texts.codes()[row];
      if (spelled[code] == null) {
        spelled[code] = style.text(texts.dictionary()[code]).getBytes(UTF_8);
      }
      into.add(spelled[code]);
    };
  }
}
