package dev.opflow.data.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells rows as UTF-8 text. Any thread, or any machine, may use it. */
public final class RowSpeller {
  /** About what a number or a date takes, with its separator. */
  private static final int FIGURE_BYTES = 12;

  private final List<String> names;
  private final RowStyle style;
  private final byte[][] beforeCells;

  /** Spells one column's cells, none of which is missing. */
  private interface Speller {
    void spell(int row, Utf8Buffer into);
  }

  RowSpeller(List<String> names, RowStyle style) {
    this.names = names;
    this.style = style;
    this.beforeCells =
        IntStream.range(0, names.size())
            .mapToObj(column -> style.beforeCell(column).getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  /** About how long some rows are as text, without the names of their columns. */
  public static long likelyBytes(Batch rows) {
    long bytes = (long) FIGURE_BYTES * rows.rowCount() * rows.names().size();
    for (String name : rows.names()) {
      if (rows.held(name).type() == ColumnType.TEXT) {
        bytes += letters((Texts) rows.values(name));
      }
    }
    return bytes;
  }

  private static long letters(Texts texts) {
    long letters = 0;
    for (int code : texts.codes()) {
      letters += code == Texts.MISSING ? 0 : texts.dictionary()[code].length();
    }
    return letters;
  }

  /** The rows of these batches, none of which is empty, without what stands around them. */
  Utf8Buffer spell(List<Batch> batches) {
    long bytes = batches.stream().mapToLong(RowSpeller::likelyBytes).sum();
    Utf8Buffer text = new Utf8Buffer(Math.toIntExact(bytes));
    for (int index = 0; index < batches.size(); index++) {
      text.add(index == 0 ? "" : style.betweenRows());
      spell(batches.get(index), text);
    }
    return text;
  }

  private void spell(Batch rows, Utf8Buffer text) {
    Values[] columns = names.stream().map(rows::values).toArray(Values[]::new);
    Speller[] spellers = Stream.of(columns).map(this::speller).toArray(Speller[]::new);
    byte[] missing = style.missing().getBytes(UTF_8);
    byte[] afterRow = style.afterRow().getBytes(UTF_8);
    byte[] betweenRows = style.betweenRows().getBytes(UTF_8);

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
