package dev.opflow.data.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.data.Stopping;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresTest implements OperatorContract {
  private static TemporaryPostgres postgres;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    postgres = new TemporaryPostgres(folder);
  }

  @AfterAll
  static void stop() throws IOException {
    postgres.close();
  }

  private static Trial write(String table, String ifExists, Table rows) {
    return postgres
        .trial(new WriteDatabase())
        .setting("table", table)
        .setting("ifExists", ifExists)
        .input(rows);
  }

  private static Trial query(String sql) {
    return postgres.trial(new ReadDatabase()).setting("query", sql);
  }

  private static Table read(String table) {
    return postgres.trial(new ReadDatabase()).setting("table", table).run().table();
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(query("SELECT n, n / 2.0 AS half FROM generate_series(1, 5) n"));
  }

  @Test
  void whatWasWrittenIsReadBack() {
    for (long seed = 0; seed < 6; seed++) {
      Table table = RandomTables.of(seed, 3000);
      write("a \"strange\"; name", "replace-table", table).run();
      Table read = query("SELECT * FROM \"a \"\"strange\"\"; name\" ORDER BY id").run().table();
      assertThat(read.schema()).isEqualTo(table.schema());
      assertThat(RandomTables.rows(read)).isEqualTo(RandomTables.rows(table));
    }
  }

  @Test
  void eachTypeKeepsItsValue() {
    Outcome outcome =
        query(
                """
            SELECT 0.1::real AS r, 12.50::numeric(5, 2) AS d, 123456789012345678901::numeric AS huge,
              1 / 3::numeric AS third, '2024-01-31 08:00+08'::timestamptz AS t, 'infinity'::date AS never,
              '{"a": 1}'::jsonb ? 'a' AS has, ARRAY[1] AS list, '\\xff'::bytea AS bytes, NULL::int AS r
            """)
            .run();
    assertThat(Tables.lines(outcome.table()))
        .containsExactly(
            "r,d,huge,third,t,never,has,list,bytes,r_1",
            "0.1,12.5,123456789012345678901,0.3333333333333333,2024-01-31T00:00:00,infinity,true,{1},ff,");
    assertThat(outcome.notices()).hasSize(4);
    assertThat(String.join("\n", outcome.notices()))
        .contains(
            "\"r_1\"",
            "\"huge\" is read as text",
            "\"third\" has 1 value",
            "\"never\" is read as text");
  }

  @Test
  void noTimeZoneMovesATime() throws SQLException {
    postgres.execute("CREATE TABLE times (plain timestamp, zoned timestamptz)");
    Table times = Tables.of("plain,zoned", "2024-03-31T02:30:00,2024-03-31T02:30:00");
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin")); // Its clocks skipped that hour.
    try {
      write("times", "append", times).run();
      assertThat(Tables.lines(read("times"))).isEqualTo(Tables.lines(times));
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @Test
  void aFailedWriteChangesNothing() throws SQLException {
    postgres.execute("CREATE TABLE kept (id int PRIMARY KEY); INSERT INTO kept VALUES (2), (1)");
    String many =
        IntStream.range(10, 3000).mapToObj(Integer::toString).collect(Collectors.joining("\n"));
    assertThatThrownBy(write("kept", "replace-rows", Tables.of("id", many, "10"))::run)
        .hasMessageContainingAll("duplicate key", "(id)=(10)");
    assertThatThrownBy(write("kept", "replace-table", Tables.of("t", "fine", "a\0b"))::run)
        .isInstanceOf(ProblemException.class);
    assertThatThrownBy(write("kept", "fail", Tables.of("id", "5"))::run)
        .hasMessageContaining("already exists");
    assertThat(Tables.lines(read("kept"))).containsExactly("id", "1", "2");
  }

  @Test
  void noValueIsRoundedOrCutOnItsWayIn() throws SQLException {
    postgres.execute(
        "CREATE TABLE narrow (n int, price numeric(6, 2), r real, day date, id uuid, exact numeric)");
    for (String rows :
        List.of(
            "n\n2.5",
            "price\n1.005",
            "r\n0.123456789012",
            "day\n2024-01-31T10:00",
            "n:text\n007")) {
      assertThatThrownBy(write("narrow", "append", Tables.of(rows))::run, rows)
          .hasMessageContaining("would not stay the same");
    }
    String fitting =
        "2,1.25,0.1,2024-01-31,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,0.30000000000000004";
    write("narrow", "append", Tables.of("N:number,price,r,day,id,exact", fitting)).run();
    assertThat(Tables.lines(read("narrow"))).endsWith(fitting).hasSize(2);
    assertThatThrownBy(write("narrow", "append", Tables.of("extra", "1"))::run)
        .hasMessageContaining("no column for \"extra\"");
    assertThatThrownBy(write("long", "fail", Tables.of("名".repeat(22), "1"))::run)
        .hasMessageContaining("too long");
  }

  @Test
  void readingChangesNothing() throws SQLException {
    postgres.execute("CREATE TABLE \"Safe\" AS SELECT 1 AS n");
    assertThatThrownBy(query("DELETE FROM \"Safe\" RETURNING n")::run)
        .hasMessageContaining("read-only");
    assertThatThrownBy(() -> read("safe"))
        .hasMessage("There is no table \"safe\". This schema has \"Safe\".");
    assertThat(read("Safe").rowCount()).isOne();
  }

  @Test
  void signInProblemsAreNamedWithoutThePassword() {
    assertThatThrownBy(query("SELECT 1").setting("user", "nobody")::run)
        .hasMessageContaining("refused the sign-in")
        .hasNoCause();
    assertThatThrownBy(query("SELECT 1").setting("passwordVariable", "")::run)
        .hasMessageContaining("refused the sign-in");
    assertThatThrownBy(query("SELECT 1").setting("encryption", "verified")::run)
        .hasMessageContaining("No encrypted connection");
    String password = System.getenv(TemporaryPostgres.PASSWORD_VARIABLE);
    assertThatThrownBy(query("SELECT $$%s$$::int".formatted(password))::run)
        .hasMessageContaining("•••")
        .hasMessageNotContaining(password);
  }

  /** The second query sleeps only once its first rows have been fetched. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT pg_sleep(60) AS nap",
        "SELECT pg_sleep(CASE n WHEN 10002 THEN 60 END) AS nap FROM generate_series(1, 10002) n"
      })
  void aStopEndsAQueryOnTheServerToo(String sql) {
    Stopping.assertStopsSoon(query(sql));
    assertServerStopsSleeping();
  }

  @Test
  void aStopEndsAWriteOnTheServerAndChangesNothing() throws SQLException {
    postgres.execute(
        """
        CREATE TABLE slow (n int CHECK (n <> 2000 OR pg_sleep(60) IS NOT NULL));
        INSERT INTO slow VALUES (-1)
        """);
    String rows =
        IntStream.range(0, 3000).mapToObj(Integer::toString).collect(Collectors.joining("\n"));
    Stopping.assertStopsSoon(write("slow", "replace-rows", Tables.of("n", rows)));
    assertServerStopsSleeping();
    assertThat(Tables.lines(read("slow"))).containsExactly("n", "-1");
  }

  /** The request to cancel may still be on its way. */
  private static void assertServerStopsSleeping() {
    Trial sleepers = query("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    assertThat(IntStream.range(0, 50).anyMatch(_ -> sleepers.run().table().rowCount() == 0))
        .isTrue();
  }
}
