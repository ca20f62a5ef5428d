package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.testkit.PretendCluster;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a cluster, a table gives the file that it gives on one machine. */
class SpreadWritingTest extends ReadingTest {
  private final PretendCluster cluster = new PretendCluster(3);

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "json", "jsonl", "csv.gz"})
  void textIsTheSameByteForByte(String ending) {
    for (Table table : tables()) {
      writeBothWays(table, ending);
      assertThat(folder.resolve("spread." + ending))
          .hasSameBinaryContentAs(folder.resolve("one." + ending));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "xlsx"})
  void otherFormatsHoldTheSameTable(String ending) {
    for (Table table : tables()) {
      writeBothWays(table, ending);
      Table expected = reader("one." + ending).run().table();
      Table found = reader("spread." + ending).run().table();
      assertThat(found.schema()).isEqualTo(expected.schema());
      assertThat(RandomTables.rows(found)).isEqualTo(RandomTables.rows(expected));
    }
    assertThat(folder).isDirectoryNotContaining("glob:**.part*");
  }

  @Test
  void theDriverFetchesTheBytesAFewPiecesAtATime() throws IOException {
    Table table = file("in.csv", "a,b\n" + "some words,1\n".repeat(30_000)).run().table();
    writer(new WriteFile(new SpreadWriting(2_000, 108_000)), table, "a.csv").on(cluster).run();
    assertThat(folder.resolve("a.csv")).hasSameBinaryContentAs(folder.resolve("in.csv"));
    assertThat(cluster.jobs()).isBetween(10L, 20L);
    assertThat(cluster.bytesGathered()).isLessThan(Files.size(folder.resolve("a.csv")) + 20_000);
  }

  private static List<Table> tables() {
    Table some = RandomTables.of(1, 60);
    return List.of(some, RandomTables.of(2, 60), Tables.of("a", "1"), Table.empty(some.schema()));
  }

  private void writeBothWays(Table table, String ending) {
    writer(new WriteFile(), table, "one." + ending).run();
    writer(
            new WriteFile(new SpreadWriting(40, 500)),
            Tables.inUnevenBatches(table),
            "spread." + ending)
        .on(cluster)
        .run();
  }

  private Trial writer(WriteFile operator, Table table, String name) {
    return Trial.of(operator).in(folder).setting("path", name).input(table);
  }
}
