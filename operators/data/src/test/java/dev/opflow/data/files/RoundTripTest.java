package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.opflow.data.RandomTables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.commons.io.file.PathUtils;

/** Writing and then reading gives the same table, with no setting but the one to keep spaces. */
class RoundTripTest {
  private static final List<String> TEXTS =
      List.of(
          "plain",
          "two words",
          "a,b",
          "a;b",
          "a\tb",
          "a|b",
          "say \"hi\"",
          "\"",
          "back\\slash\\",
          "line\nbreak",
          "cr\r\nlf",
          "=SUM(A1)",
          "'=1+1",
          "-2+3",
          "@home",
          "'quoted'",
          "-",
          "007",
          "12",
          "1,5",
          "NA",
          "2024-01-01",
          "true",
          "Zürich",
          "北京",
          "😀",
          " padded ",
          "_x000D_",
          "<b>&amp;",
          "bell\u0007",
          "# hash",
          "Total");

  private static final List<ColumnType> TYPES = List.of(ColumnType.values());

  private Path folder;

  @BeforeProperty
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("round-trip");
  }

  @AfterProperty
  void removeFolder() throws IOException {
    PathUtils.deleteDirectory(folder);
  }

  @Property(tries = 150, seed = "1")
  void csv(@ForAll long seed) {
    assertSurvives(table(seed), "a.csv");
  }

  @Property(tries = 60, seed = "2")
  void gzippedTsv(@ForAll long seed) {
    assertSurvives(table(seed), "a.tsv.gz");
  }

  @Property(tries = 60, seed = "3")
  void json(@ForAll long seed, @ForAll boolean isList) {
    assertSurvives(table(seed), isList ? "a.json" : "a.jsonl");
  }

  @Property(tries = 25, seed = "4")
  void parquet(@ForAll long seed) {
    assertSurvives(table(seed), "a [1].parquet");
  }

  @Property(tries = 40, seed = "5")
  void xlsx(@ForAll long seed) {
    assertSurvives(table(seed), "a.xlsx");
  }

  private void assertSurvives(Table table, String name) {
    Trial.of(new WriteFile()).in(folder).setting("path", name).input(table).threads(2).run();
    Table read =
        Trial.of(new ReadFile())
            .in(folder)
            .setting("path", name)
            .setting("tidy", false)
            .threads(2)
            .run()
            .table();
    assertThat(read.schema()).isEqualTo(table.schema());
    assertThat(RandomTables.rows(read)).isEqualTo(RandomTables.rows(table));
  }

  /** The first row has no gap, and its texts are words, since a file knows types only by values. */
  private static Table table(long seed) {
    Random random = new Random(seed);
    int rows = 1 + random.nextInt(random.nextInt(10) == 0 ? 3_000 : 30);
    Map<String, Values> cells = new LinkedHashMap<>();
    for (int count = 1 + random.nextInt(6); count > 0; count--) {
      Values values = values(TYPES.get(random.nextInt(TYPES.size())), rows, random);
      int[] withGaps =
          IntStream.range(0, rows)
              .map(row -> row > 0 && random.nextInt(8) == 0 ? -1 : row)
              .toArray();
      cells.put(
          List.of("c", "名", "=a, \"b\" c").get(random.nextInt(3)) + count, values.take(withGaps));
    }
    Schema schema =
        Schema.of(
            cells.keySet().stream().map(name -> Column.of(name, cells.get(name).type())).toList());
    return Table.of(schema, List.of(Batch.of(rows, cells)), Workers.SERIAL);
  }

  private static Values values(ColumnType type, int rows, Random random) {
    return switch (type) {
      case TEXT ->
          Texts.of(
              IntStream.range(0, rows)
                  .mapToObj(row -> row == 0 ? "word" : TEXTS.get(random.nextInt(TEXTS.size())))
                  .toArray(String[]::new));
      case NUMBER -> new Numbers(DoubleStream.generate(() -> number(random)).limit(rows).toArray());
      default ->
          new Longs(type, LongStream.generate(() -> whole(type, random)).limit(rows).toArray());
    };
  }

  private static double number(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> random.nextInt(2_000) - 1_000;
      case 1 -> Math.round(random.nextGaussian() * 1e5) / 1e3;
      case 2 -> random.nextGaussian();
      case 3 -> random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20);
      default ->
          random.nextInt(1_000) == 0
              ? Double.NEGATIVE_INFINITY
              : Math.scalb(random.nextDouble(), random.nextInt(2_000) - 1_000);
    };
  }

  private static long whole(ColumnType type, Random random) {
    long day = random.nextInt(100_000) - 50_000L;
    long precision = random.nextBoolean() ? 1 : 1_000_000;
    return switch (type) {
      case BOOLEAN -> random.nextInt(2);
      case DATE -> day;
      case TIMESTAMP ->
          day * 86_400_000_000L + random.nextLong(86_400_000_000L) / precision * precision;
      default -> random.nextLong() >> random.nextInt(64);
    };
  }
}
