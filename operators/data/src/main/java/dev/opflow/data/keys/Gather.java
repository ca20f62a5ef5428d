package dev.opflow.data.keys;

import dev.opflow.api.Workers;
import dev.opflow.api.memory.HeldValues;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.shape.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies chosen rows out of a table's batches, without first joining those. */
public final class Gather {
  /** Each stretch of this many rows remembers the batch that it starts in. */
  private static final int STRETCH_BITS = 8;

  private final List<Batch> batches;
  private final int[] rows;
  private final int[] bounds;

  /** The batch of each chosen row and its place there. A row of -1 is in a batch after the last. */
  private final int[] batchOf;

  private final int[] placeOf;

  private Gather(List<Batch> batches, int[] rows, int[] bounds) {
    this.batches = batches;
    this.rows = rows;
    this.bounds = bounds;
    batchOf = new int[batches.size() == 1 ? 0 : rows.length];
    placeOf = new int[batchOf.length];
    locate();
  }

  /**
   * These rows in that order. A row of -1 has missing cells. Rows that only leave others out stay
   * in their batches, and a batch that loses none is shared.
   */
  public static List<Batch> rows(Table table, int[] rows, Workers workers) {
    for (int index = 0; index < rows.length; index++) {
      if (rows[index] <= (index == 0 ? -1 : rows[index - 1])) {
        return rows(table, rows, fullBounds(rows.length), workers);
      }
    }
    List<Batch> batches = table.batches();
    int[] starts = bounds(batches);
    return workers.map(
        IntStream.range(0, batches.size()).boxed().toList(),
        index -> within(batches.get(index), starts[index], rows));
  }

  /** These rows in batches that start and end at the bounds. */
  public static List<Batch> rows(Table table, int[] rows, int[] bounds, Workers workers) {
    Gather gather = new Gather(table.batches(), rows, bounds);
    List<Column> columns = table.schema().columns();
    List<List<HeldValues>> pieces = workers.map(columns, gather::blocks);
    return IntStream.range(0, bounds.length - 1)
        .mapToObj(
            block -> {
              Map<String, HeldValues> cells = new LinkedHashMap<>();
              columns.forEach(
                  column -> cells.put(column.name(), pieces.get(cells.size()).get(block)));
              return Batch.holding(bounds[block + 1] - bounds[block], cells);
            })
        .toList();
  }

  /** All cells of one column. */
  public static Values column(Table table, String name) {
    return Values.concat(table.batches().stream().map(batch -> batch.values(name)).toList());
  }

  /** These rows in one batch. */
  public static Batch whole(Table table, int[] rows, Workers workers) {
    return rows(table, rows, new int[] {0, rows.length}, workers).getFirst();
  }

  /** The marked rows, in their order and their batches. */
  public static Table marked(Table table, boolean[] kept, Workers workers) {
    List<Batch> batches = table.batches();
    int[] starts = bounds(batches);
    List<Integer> indexes = IntStream.range(0, batches.size()).boxed().toList();
    return Table.of(
        table.schema(),
        workers.map(indexes, index -> marked(batches.get(index), kept, starts[index])),
        workers);
  }

  /** The marked rows of a batch, whose marks begin at the offset. */
  public static Batch marked(Batch batch, boolean[] kept, int offset) {
    int[] rows = markedRows(kept, offset, batch.rowCount());
    return rows.length == batch.rowCount() ? batch : batch.take(rows);
  }

  /** Which of that many rows are marked, where their marks begin at the offset. */
  public static int[] markedRows(boolean[] marks, int offset, int rowCount) {
    int[] rows = new int[rowCount];
    int count = 0;
    for (int row = 0; row < rowCount; row++) {
      rows[count] = row; // Written either way, since a branch here would be a coin toss.
      count += marks[offset + row] ? 1 : 0;
    }
    return Arrays.copyOf(rows, count);
  }

  /** The row at which each batch starts, and then the number of rows. */
  public static int[] bounds(List<Batch> batches) {
    int[] bounds = new int[batches.size() + 1];
    for (int index = 0; index < batches.size(); index++) {
      bounds[index + 1] = Math.addExact(bounds[index], batches.get(index).rowCount());
    }
    return bounds;
  }

  /** The bounds of full batches for that many rows. */
  private static int[] fullBounds(int rowCount) {
    return IntStream.rangeClosed(0, Math.ceilDiv(rowCount, Table.BATCH_ROWS))
        .map(block -> Math.min(rowCount, block * Table.BATCH_ROWS))
        .toArray();
  }

  /** Those of the rising rows that are in a batch, which begins at that row. */
  private static Batch within(Batch batch, int start, int[] rising) {
    int[] own =
        Arrays.copyOfRange(
            rising, countBelow(rising, start), countBelow(rising, start + batch.rowCount()));
    for (int index = 0; index < own.length; index++) {
      own[index] -= start;
    }
    return own.length == batch.rowCount() ? batch : batch.take(own);
  }

  /** How many of the rising rows come before that one. */
  public static int countBelow(int[] rising, int row) {
    int found = Arrays.binarySearch(rising, row);
    return found < 0 ? -found - 1 : found;
  }

  private void locate() {
    int[] starts = bounds(batches);
    int[] batchOfStretch = new int[Math.ceilDiv(starts[batches.size()], 1 << STRETCH_BITS)];
    for (int stretch = 1; stretch < batchOfStretch.length; stretch++) {
      batchOfStretch[stretch] = find(stretch << STRETCH_BITS, starts, batchOfStretch[stretch - 1]);
    }
    for (int index = 0; index < batchOf.length; index++) {
      int row = rows[index];
      int batch = row < 0 ? batches.size() : find(row, starts, batchOfStretch[row >> STRETCH_BITS]);
      batchOf[index] = batch;
      placeOf[index] = row < 0 ? 0 : row - starts[batch];
    }
  }

  private static int find(int row, int[] starts, int earliest) {
    int batch = earliest;
    while (row >= starts[batch + 1]) {
      batch++;
    }
    return batch;
  }

  private List<HeldValues> blocks(Column column) {
    List<Values> pieces = batches.stream().map(batch -> batch.values(column.name())).toList();
    Reader reader = reader(column.type(), pieces);
    return IntStream.range(0, bounds.length - 1)
        .mapToObj(block -> HeldValues.of(reader.read(bounds[block], bounds[block + 1])))
        .toList();
  }

  private interface Reader {
    Values read(int start, int end);
  }

  private Reader reader(ColumnType type, List<Values> pieces) {
    boolean manyTexts = type == ColumnType.TEXT && dictionarySize(pieces) > Table.BATCH_ROWS;
    if (pieces.size() == 1 || (type == ColumnType.TEXT && !manyTexts)) {
      Values all = Values.concat(pieces);
      return (start, end) -> {
        Values taken = all.take(Arrays.copyOfRange(rows, start, end));
        return manyTexts ? Texts.from(taken).renumbered() : taken;
      };
    }
    List<Values> padded = new ArrayList<>(pieces);
    padded.add(Cells.missing(type, 1));
    return switch (type) {
      case TEXT -> texts(padded.toArray(Texts[]::new));
      case NUMBER -> numbers(padded.stream().map(Values::numbers).toArray(double[][]::new));
      default ->
          longs(type, padded.stream().map(piece -> ((Longs) piece).longs()).toArray(long[][]::new));
    };
  }

  private static long dictionarySize(List<Values> pieces) {
    return pieces.stream().mapToLong(piece -> ((Texts) piece).dictionary().length).sum();
  }

  private Reader numbers(double[][] pieces) {
    return (start, end) -> {
      double[] numbers = new double[end - start];
      for (int index = start; index < end; index++) {
        numbers[index - start] = pieces[batchOf[index]][placeOf[index]];
      }
      return new Numbers(numbers);
    };
  }

  private Reader longs(ColumnType type, long[][] pieces) {
    return (start, end) -> {
      long[] longs = new long[end - start];
      for (int index = start; index < end; index++) {
        longs[index - start] = pieces[batchOf[index]][placeOf[index]];
      }
      return new Longs(type, longs);
    };
  }

  /** Each new batch gets a dictionary of its own, which is never larger than the batch. */
  private Reader texts(Texts[] pieces) {
    return (start, end) -> {
      @Nullable String[] texts = new String[end - start];
      for (int index = start; index < end; index++) {
        texts[index - start] = pieces[batchOf[index]].text(placeOf[index]);
      }
      return Texts.of(texts);
    };
  }
}
