package dev.opflow.data.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Operator;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.data.Stopping;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.PretendCluster;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest implements OperatorContract {
  @TempDir Path folder;

  private Trial trial(Operator<?> operator) {
    return Trial.of(operator).settings("{system: 'sqlite', file: 'shop.db'}").in(folder);
  }

  private Trial write(String ifExists, Table rows) {
    return trial(new WriteDatabase())
        .setting("table", "t")
        .setting("ifExists", ifExists)
        .input(rows);
  }

  private Trial read() {
    return trial(new ReadDatabase()).setting("table", "t");
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  @Override
  public List<Trial> examples(Path ignored) {
    return List.of(write("append", RandomTables.of(1, 30)));
  }

  @Test
  void aTableWithTooManyColumnsIsRefusedWithBothNumbers() {
    String names = IntStream.range(0, 2_001).mapToObj(column -> "c" + column).collect(joining(","));
    assertThatThrownBy(write("fail", Tables.of(names, "1" + ",1".repeat(2_000)))::run)
        .hasMessageContainingAll("2,001 columns", "at most 2,000");
  }

  @Test
  void whatWasWrittenIsReadBack() {
    for (long seed = 0; seed < 12; seed++) {
      Table table = RandomTables.of(seed, seed == 0 ? 0 : 3000);
      write("replace-table", table).run();
      Outcome read = read().run();
      assertThat(read.table().schema()).isEqualTo(table.schema());
      assertThat(RandomTables.rows(read.table())).isEqualTo(RandomTables.rows(table));
      assertThat(read.notices()).isEmpty();
    }
  }

  @Test
  void writesThePartitionsOfAClusterInTheirOrder() {
    Table table = RandomTables.of(1, 300);
    write("fail", table).on(new PretendCluster(3)).run();
    assertThat(RandomTables.rows(read().run().table())).isEqualTo(RandomTables.rows(table));
  }

  @Test
  void aTypeHoldsForEveryRowAndNotForTheFirst() throws SQLException {
    execute(
        """
        CREATE TABLE t (n INTEGER, code INTEGER, day DATE, late);
        WITH RECURSIVE k(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM k WHERE i < 3000)
        INSERT INTO t SELECT i, i, '2024-01-31', NULL FROM k;
        INSERT INTO t VALUES (0.5, 'n/a', 'soon', 7)
        """);
    Outcome outcome = read().run();
    assertThat(outcome.table().schema().columns())
        .extracting(Column::type)
        .containsExactly(ColumnType.NUMBER, ColumnType.TEXT, ColumnType.TEXT, ColumnType.INTEGER);
    assertThat(Tables.lines(outcome.table())).endsWith("3000,3000,2024-01-31,", "0.5,n/a,soon,7");
    assertThat(outcome.notices()).hasSize(2);
  }

  @Test
  void aFailedWriteChangesNothingAndAddedRowsAreNotWritten() throws SQLException {
    execute("CREATE TABLE T (n INTEGER CHECK (n < 10))");
    write("append", Tables.of("n,mark:sampling", "1,", "2,added")).run();
    assertThatThrownBy(write("replace-rows", Tables.of("n", "3", "30"))::run)
        .hasMessageContaining("CHECK constraint failed");
    assertThatThrownBy(write("append", Tables.of("n:text", "007"))::run)
        .hasMessageContaining("would not stay the same");
    assertThat(Tables.lines(read().run().table())).containsExactly("n", "1");
    assertThat(write("replace-rows", Tables.of("n", "4")).run().report().get("rowsDeleted").asInt())
        .isOne();
  }

  @Test
  void aQueryCanOnlySelect() {
    write("fail", Tables.of("n", "1", "2")).run();
    Path other = folder.resolve("other.db");
    for (String query :
        List.of(
            "DELETE FROM t RETURNING n",
            "ATTACH '%s' AS o",
            "VACUUM INTO '%s'",
            "backup to %s",
            "PRAGMA user_version = 3",
            "SELECT load_extension('%s')")) {
      assertThatThrownBy(
              trial(new ReadDatabase()).setting("query", query.formatted(other))::run, query)
          .isInstanceOf(ProblemException.class);
    }
    assertThat(other).doesNotExist();
    assertThat(
            Tables.lines(
                trial(new ReadDatabase())
                    .setting("query", "SELECT n FROM t ORDER BY n DESC; -- last first")
                    .run()
                    .table()))
        .containsExactly("n", "2", "1");
  }

  @Test
  void aFileNameIsNeverReadAsOptions() {
    String name = "销售 %41?mode=memory#.db";
    write("fail", Tables.of("n", "1")).setting("file", name).run();
    assertThat(folder.resolve(name)).isNotEmptyFile();
  }

  @Test
  void aFileThatIsNoDatabaseIsLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("shop.db"), "these are notes, not a database");
    assertThatThrownBy(write("fail", Tables.of("n", "1"))::run)
        .hasMessageContaining("not a database");
    assertThat(file).hasContent("these are notes, not a database");
  }

  @Test
  void aStopEndsAnEndlessQuery() {
    write("fail", Tables.of("n", "1")).run();
    Stopping.assertStopsSoon(
        trial(new ReadDatabase())
            .setting(
                "query",
                "WITH RECURSIVE k(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM k) SELECT max(i) FROM k"));
  }
}
