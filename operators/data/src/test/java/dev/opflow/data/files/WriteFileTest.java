package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Table;
import dev.opflow.data.files.cells.TableWriter;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteFileTest implements OperatorContract {
  private static final Table TABLE =
      Tables.of("name,n,x,day,ok", "Ann,1,3,2024-01-31,true", ",,0.1,,");

  @TempDir Path folder;

  @Override
  public List<Trial> examples(Path folder) {
    return Stream.of("a.csv", "a.parquet", "a.xlsx").map(name -> writer(name, TABLE)).toList();
  }

  @Test
  void textFilesHaveTheirUsualSpelling() throws IOException {
    assertThat(written("a.CSV", TABLE))
        .isEqualTo("name,n,x,day,ok\nAnn,1,3.0,2024-01-31,true\n,,0.1,,\n");
    assertThat(written("a.json", TABLE))
        .isEqualTo(
            """
            [
            {"name":"Ann","n":1,"x":3.0,"day":"2024-01-31","ok":true},
            {"name":null,"n":null,"x":0.1,"day":null,"ok":null}
            ]
            """);
    assertThat(written("a.json", Table.empty(TABLE.schema()))).isEqualTo("[\n]\n");
  }

  @Test
  void aNumberHasItsShortestDigitsAtAnySize() throws IOException {
    Random random = new Random(1);
    double[] numbers =
        IntStream.range(0, 20_000)
            .mapToDouble(row -> random.nextLong(-1L << 53, 1L << 53) >> random.nextInt(53))
            .map(digits -> digits / Math.pow(10, random.nextInt(20)))
            .toArray();
    Table table =
        Table.of(
            Schema.of(Column.of("x", ColumnType.NUMBER)),
            List.of(Batch.of(numbers.length, Map.of("x", new Numbers(numbers)))),
            Workers.SERIAL);
    assertThat(written("a.csv", table).lines().skip(1).map(line -> line.replaceFirst("\\.0$", "")))
        .isEqualTo(DoubleStream.of(numbers).mapToObj(Spelling::of).toList());
  }

  @Test
  void longTextsAreWrittenInOrderByManyThreads() throws IOException {
    List<String> lines =
        IntStream.range(0, 2_500).mapToObj(row -> row + "," + "x".repeat(8_000)).toList();
    writer("a.csv", Tables.of("n,t", String.join("\n", lines))).threads(2).run();
    assertThat(Files.readAllLines(folder.resolve("a.csv")).subList(1, 2_501).equals(lines))
        .isTrue();
  }

  @Test
  void formulasStayTextAndSignedNumbersStayAsTheyAre() throws IOException {
    Table table = Tables.of("=h,n", "=1+1,-1", "@a,2", "+a,3", "-1,4", "-,5");
    assertThat(written("a.csv", table)).isEqualTo("'=h,n\n'=1+1,-1\n'@a,2\n'+a,3\n-1,4\n-,5\n");
    writer("b.csv", table).setting("formulaGuards", false).run();
    assertThat(folder.resolve("b.csv")).content().startsWith("=h,n\n=1+1");
  }

  @Test
  void aByteOrderMarkIsWrittenOnlyWhereTextNeedsIt() throws IOException {
    assertThat(written("a.csv", Tables.of("a,b", "北京,1"))).startsWith("\uFEFFa,b");
  }

  @Test
  void aRefusedTableLeavesTheOldFile() throws IOException {
    Files.writeString(folder.resolve("a.xlsx"), "old");
    ReadingTest.assertRefused(
        writer("a.xlsx", Tables.of("a", "x".repeat(40_000))), "Row 1", "32,767");
    Table tall =
        Table.of(
            Schema.of(Column.of("n", ColumnType.INTEGER)),
            List.of(Batch.of(1 << 20, Map.of("n", Longs.of(new long[1 << 20])))),
            Workers.SERIAL);
    ReadingTest.assertRefused(writer("a.xlsx", tall), "1,048,575 rows");
    assertThat(folder.resolve("a.xlsx")).hasContent("old");
    assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
  }

  @Test
  void whatCannotBeWrittenIsFoundInThePlan() {
    assertThat(writer("a.doc", TABLE).plan().problems().getFirst())
        .hasMessageContaining(".parquet");
    assertThat(writer("a.parquet", Tables.of("a,A", "1,2")).plan().problems().getFirst())
        .hasMessageContaining("case");
  }

  @Test
  void parquetTakesRowsInManyCalls() throws IOException {
    Schema schema = Schema.of(Column.of("n", ColumnType.INTEGER));
    Path file = folder.resolve("a.parquet");
    try (TableWriter writer =
        Ending.open("a.parquet", file, schema, WriteOptions.DEFAULT, Workers.SERIAL)) {
      writer.write(List.of(Batch.of(8_000_000, Map.of("n", Longs.of(new long[8_000_000])))));
      writer.write(List.of(Batch.of(2, Map.of("n", Longs.of(1, 2)))));
      writer.finish();
    }
    Table read = Trial.of(new ReadFile()).in(folder).setting("path", "a.parquet").run().table();
    assertThat(read.rowCount()).isEqualTo(8_000_002);
    assertThat(read.batches().getLast().values("n").numbers()).endsWith(0, 1, 2);
    assertThat(folder).isDirectoryNotContaining("glob:**.part*");
  }

  private Trial writer(String name, Table table) {
    Trial trial = Trial.of(new WriteFile()).setting("path", name).input(table);
    return folder == null ? trial : trial.in(folder);
  }

  private String written(String name, Table table) throws IOException {
    writer(name, table).run();
    return Files.readString(folder.resolve(name));
  }
}
