package dev.opflow.data.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.data.Stopping;
import dev.opflow.data.duck.Session;
import dev.opflow.data.duck.Sql;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlQueryTest implements OperatorContract {
  private static final Table SALES =
      Tables.of("city,price,y:label", "Oslo,1.5,1", "Rome,2.5,0", "Oslo,4.0,0", "Rome,,1");
  private static final Table SPLIT =
      Tables.of(
          "city,price,part:part", "Oslo,1,train", "Oslo,10,test", "Oslo,2,train", "Rome,30,test");

  private static Trial sql(String query, Table table) {
    return Trial.of(new SqlQuery()).setting("query", query).input(table);
  }

  private static List<String> lines(String query, Table table) {
    return Tables.lines(sql(query, table).run().table());
  }

  private static String problem(String query) {
    List<ProblemException> problems = sql(query, SALES).plan().problems();
    assertThat(problems).as(query).hasSize(1);
    return problems.getFirst().getMessage();
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        sql("SELECT city, sum(price) AS total, count(*) FROM input GROUP BY city", SALES),
        sql("SELECT *, random() AS r FROM input ORDER BY r", SPLIT));
  }

  @Test
  void keepsTheOrderThatTheQueryAsksFor() {
    assertThat(lines("SELECT price FROM input ORDER BY price DESC; -- dearest first", SALES))
        .containsExactly("price", "4", "2.5", "1.5", "");
    assertThat(lines("SELECT count(*) AS n FROM input", SALES)).containsExactly("n", "4");
    assertThat(lines("SELECT city, city FROM input LIMIT 1", SALES))
        .containsExactly("city,city_1", "Oslo,Oslo");
  }

  @Test
  void takesCommonAndRecursiveTables() {
    assertThat(
            lines("WITH a AS (FROM input), b AS (SELECT max(price) AS top FROM a) FROM b", SALES))
        .containsExactly("top", "4");
    assertThat(
            lines(
                "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 3) FROM t",
                SALES))
        .containsExactly("n", "1", "2", "3");
  }

  @Test
  void runsOnEachPartAloneWithLookUpTablesWhole() {
    Table result =
        sql(
                "SELECT land, sum(price) AS total FROM input JOIN input2 USING (city) GROUP BY land ORDER BY land",
                SPLIT)
            .input("input2", Tables.of("city,land", "Oslo,NO", "Rome,IT"))
            .run()
            .table();
    assertThat(Tables.lines(result))
        .containsExactly("land,total,part", "NO,3,train", "IT,30,test", "NO,10,test");
    assertThat(result.isSplit()).isTrue();
  }

  @Test
  void cannotMoveRowsToAnotherPart() {
    assertThatThrownBy(() -> lines("SELECT * REPLACE ('train' AS part) FROM input", SPLIT))
        .hasMessageContaining("changes \"part\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM 'sales.csv'",
        "FROM read_csv('sales.csv')",
        "FROM glob('*')",
        "FROM duckdb_settings()",
        "FROM information_schema.tables",
        "FROM query('SELECT 1')",
        "FROM opflow_rows(1)",
        "SHOW ALL TABLES",
        "WITH pg_settings AS (FROM pg_settings) FROM pg_settings",
        "WITH RECURSIVE pg_settings AS (FROM pg_settings UNION ALL FROM pg_settings) FROM pg_settings",
        "SELECT (SELECT count(*) FROM read_text('sales.csv')) FROM input"
      })
  void readsNothingButItsInputs(String query) {
    assertThat(problem(query)).contains("only the tables wired to it");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COPY input TO 'out.csv'",
        "SET threads = 4",
        "LOAD json",
        "ATTACH 'a.db'",
        "DROP VIEW input",
        "FROM input; FROM input",
        ""
      })
  void runsNothingButOneSelect(String query) {
    assertThat(problem(query)).startsWith("Write one SELECT");
  }

  @Test
  void theEngineItselfOpensNoFileAndChangesNoSetting(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "a\n1\n");
    try (Session session = Sandbox.DUCK.connect(Workers.SERIAL)) {
      assertThatThrownBy(() -> session.query("FROM " + Sql.literal(file.toString())))
          .hasMessageContaining("disabled");
      assertThatThrownBy(() -> session.execute("SET threads = 2")).hasMessageContaining("locked");
    }
  }

  @Test
  void theLeastIntegerIsRefusedAndNotTakenForMissing() {
    String query = "SELECT CASE WHEN price > 2 THEN -9223372036854775807 - y END AS n FROM input";
    Table zeros = Tables.of("price,y", "1,1", "3,0");

    assertThat(lines(query, zeros)).containsExactly("n", "", "-9223372036854775807");
    assertThatThrownBy(sql(query, Tables.of("price,y", "1,0", "3,1"))::run)
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("-9223372036854775808 is below the least integer");
  }

  @Test
  void mistakesAreNamedWhilePlanning() {
    assertThat(problem("SELECT cty FROM input"))
        .contains("no column \"cty\". Did you mean \"city\"?");
    assertThat(problem("SELECT i.cty FROM input i")).contains("no column \"cty\"");
    assertThat(problem("SELECT city\nFROM input WHERE WHERE")).contains("line 2, character 18");
    assertThat(problem("FROM input2")).contains("no table \"input2\"");
    assertThat(problem("SELECT city, sum(price) FROM input"))
        .contains("GROUP BY")
        .doesNotContain("Error");
    assertThat(problem("SELECT now()")).contains("now()");
  }

  @Test
  void passedOnColumnsKeepTheirOriginsAndOthersBecomeSources() {
    Table prepared =
        Trial.of(new Formula())
            .settings("{column: 'price', expression: 'price * 2'}")
            .input(SALES)
            .run()
            .table();
    Outcome kept =
        sql("SELECT *, rank() OVER (ORDER BY price) AS r FROM input WHERE y = 1", prepared).run();
    assertThat(kept.table().schema().columns()).containsAll(prepared.schema().columns());
    assertThat(kept.table().schema().column("r").origin()).isInstanceOf(Origin.Source.class);
    assertThat(kept.notices()).isEmpty();
    for (String query :
        List.of(
            "SELECT * REPLACE (price + 1 AS price) FROM input",
            "SELECT max(COLUMNS(*)) FROM input")) {
      Outcome changed = sql(query, prepared).run();
      assertThat(changed.table().schema().column("price").origin())
          .isInstanceOf(Origin.Source.class);
      assertThat(changed.notices())
          .singleElement()
          .asString()
          .contains("will not repeat", "\"price\"");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT count(*) FROM input | 4",
        "SELECT max(#2) FROM input | 4",
        "SELECT max(b) FROM input t(a, b) | 4",
        "SELECT max(I.PRICE) FROM input i | 4",
        "SELECT count(*) FROM input a JOIN input b USING (city) | 8",
        "SELECT count(*) FROM input a NATURAL JOIN input b | 3",
        "SELECT count(DISTINCT input) FROM input | 4",
        "SELECT count(DISTINCT t) FROM input t | 4",
        "SELECT count(DISTINCT t.to_json()) FROM input t | 4",
        "SELECT count(*) FROM input PIVOT (sum(y) FOR city IN ('Oslo')) | 4"
      })
  void aQuerySeesTheColumnsThatItReadsWithoutNamingThem(String query, String answer) {
    assertThat(lines(query, SALES).getLast()).isEqualTo(answer);
  }

  @Test
  void aRepeatedNameAvoidsAColumnThatTheQueryDoesNotName() {
    assertThat(lines("SELECT *, a + 5 AS a FROM input", Tables.of("a,a_1,b", "1,2,3")))
        .containsExactly("a,a_1,b,a_2", "1,2,3,6");
  }

  @Test
  void aStopEndsAnEndlessQuery() {
    Stopping.assertStopsSoon(sql("SELECT max(hash(range)) FROM range(1000000000000)", SALES));
  }

  @Test
  void randomNumbersFollowTheSeed() {
    Trial trial = sql("SELECT random() AS r FROM input", SALES);
    assertThat(Tables.lines(trial.seed(1).run().table()))
        .isNotEqualTo(Tables.lines(trial.seed(2).run().table()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM %s WHERE x > 0 ORDER BY word DESC, id LIMIT 500",
        "SELECT n + 1 AS m, * EXCLUDE (x), id FROM %s",
        "SELECT * REPLACE (-x AS x) FROM %s",
        "SELECT *, rank() OVER (PARTITION BY flag ORDER BY n) AS r FROM %s QUALIFY r < 9 ORDER BY id",
        "SELECT *, -id AS back FROM %s ORDER BY 8",
        "SELECT DISTINCT * EXCLUDE (id, n, x, day, time) FROM %s ORDER BY word, flag",
        "SELECT * FROM %s WHERE COLUMNS(*) IS NOT NULL",
        "SELECT * EXCLUDE (id, n, x, day, time), count(flag) AS c FROM %s GROUP BY ALL ORDER BY word, flag",
        "SELECT * FROM %s WHERE false"
      })
  void bringingBackRowNumbersChangesNoResult(String query) {
    Table table = RandomTables.of(4, 5000);
    assertThat(lines(query.formatted("input"), table))
        .isEqualTo(lines(query.formatted("(FROM input)"), table));
  }

  @Property(tries = 10, seed = "3")
  void selectingEverythingChangesNothing(@ForAll long seed) {
    Table table = RandomTables.of(seed, 5000);
    assertThat(RandomTables.rows(sql("FROM (FROM input)", table).run().table()))
        .isEqualTo(RandomTables.rows(table));
  }
}
