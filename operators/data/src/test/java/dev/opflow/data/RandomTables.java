package dev.opflow.data;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Seeded tables with repeats, gaps and awkward values, for comparisons with plain Java. */
public final class RandomTables {
  /** The columns, one of each type, after a unique {@code id}. */
  public static final List<String> COLUMNS = List.of("n", "x", "word", "flag", "day", "time");

  private static final String[] WORDS = {
    "a",
    "A",
    "b",
    "ab",
    "",
    " ",
    "é",
    "北京",
    "😀",
    "twelve chars",
    "thirteen char",
    "it's \"long\" and goes on",
    "it's \"long\" and goes off"
  };

  private RandomTables() {}

  /** Up to that many rows, in uneven batches. The seed also decides how often values repeat. */
  public static Table of(long seed, int maxRows) {
    SplittableRandom random = new SplittableRandom(seed);
    int rows = random.nextInt(maxRows + 1);
    int spread = 1 << random.nextInt(1, 10);
    long stride = random.nextBoolean() ? 1 : 1_000_000_007;
    IntSupplier draw = () -> random.nextInt(spread) - spread / 2;
    Map<String, Values> cells = new LinkedHashMap<>();
    cells.put("id", Longs.of(LongStream.range(0, rows).toArray()));
    cells.put("n", longs(ColumnType.INTEGER, rows, () -> draw.getAsInt() * stride));
    cells.put(
        "x",
        new Numbers(
            DoubleStream.generate(() -> draw.getAsInt() * (random.nextBoolean() ? 0.25 : -0.25))
                .limit(rows)
                .toArray()));
    cells.put(
        "word",
        Texts.of(
            Stream.generate(
                    () ->
                        WORDS[Math.floorMod(draw.getAsInt(), WORDS.length)]
                            + (spread > 64 ? draw.getAsInt() : ""))
                .limit(rows)
                .toArray(String[]::new)));
    cells.put("flag", longs(ColumnType.BOOLEAN, rows, () -> random.nextInt(2)));
    cells.put("day", longs(ColumnType.DATE, rows, () -> draw.getAsInt() * 37L));
    cells.put("time", longs(ColumnType.TIMESTAMP, rows, () -> draw.getAsInt() * 40_000_000_001L));
    for (String name : COLUMNS) {
      int[] withGaps =
          IntStream.range(0, rows).map(row -> random.nextInt(8) == 0 ? -1 : row).toArray();
      cells.put(name, cells.get(name).take(withGaps));
    }
    Schema schema =
        Schema.of(
            cells.keySet().stream().map(name -> Column.of(name, cells.get(name).type())).toList());
    Batch all = Batch.of(rows, cells);
    List<Batch> batches = new ArrayList<>();
    for (int start = 0; start < rows; ) {
      int end = Math.min(rows, start + random.nextInt(1, maxRows));
      Batch batch = all.slice(start, end);
      batches.add(batch.with("word", Texts.from(batch.values("word")).map(word -> word)));
      start = end;
    }
    return Table.of(schema, batches, Workers.SERIAL);
  }

  /** Some of the columns, of which there is at least one, in any order. */
  public static List<String> someColumns(long seed) {
    Random random = new Random(seed);
    List<String> columns = new ArrayList<>(COLUMNS);
    Collections.shuffle(columns, random);
    return columns.subList(0, 1 + random.nextInt(3));
  }

  /** Each row's cells in these columns as text, with null for a missing one. */
  public static List<List<String>> rows(Table table, List<String> columns) {
    Batch all = table.whole();
    return IntStream.range(0, all.rowCount())
        .mapToObj(row -> columns.stream().map(name -> all.values(name).text(row)).toList())
        .toList();
  }

  /** Each row's cells as text, with null for a missing one. */
  public static List<List<String>> rows(Table table) {
    return rows(table, table.schema().names());
  }

  private static Longs longs(ColumnType type, int rows, LongSupplier cell) {
    return new Longs(type, LongStream.generate(cell).limit(rows).toArray());
  }
}
