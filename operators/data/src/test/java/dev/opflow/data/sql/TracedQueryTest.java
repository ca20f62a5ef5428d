package dev.opflow.data.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TracedQueryTest {
  private static final Table SALES =
      Tables.of("city,price,y:label", "Oslo,1.5,1", "Rome,2.5,0", "Oslo,4.0,0", "Rome,,1");

  /** Each makes three columns of the columns a, b and c of the table t, and cancels none out. */
  private static final List<String> LAYERS =
      List.of(
          "SELECT c, a, b FROM t",
          "SELECT #2, #3 + 1, #1 FROM t",
          "SELECT a + b, b AS n, n + c FROM t",
          "SELECT COLUMNS(*) + a FROM t",
          "SELECT COLUMNS('(.)') AS 'old_\\1' FROM t",
          "SELECT COLUMNS('b|c'), list_sum([*COLUMNS(['a', 'b'])]) FROM t",
          "SELECT COLUMNS(lambda name: name > 'a') * 2, a FROM t",
          "SELECT * EXCLUDE (a), a FROM t",
          "SELECT * REPLACE (b + c AS b) RENAME (a AS z) FROM t",
          "SELECT (hash(t) % 999983)::BIGINT, a, b FROM t",
          "SELECT a_1, a, c FROM (SELECT a, b AS a, c FROM t)",
          "SELECT (FROM (SELECT max(c) FROM t)), a, b FROM t",
          "SELECT u.* EXCLUDE (u.b), t.b FROM t POSITIONAL JOIN t u",
          "SELECT #4, #3, #5 FROM t POSITIONAL JOIN t u",
          "SELECT * EXCLUDE (c), a FROM t UNION ALL SELECT * EXCLUDE (b), b FROM t",
          "SELECT a, b, c FROM t UNION ALL BY NAME SELECT a AS b, c FROM t",
          "SELECT z, a, b FROM t, unnest([c]) u(z)");

  private static Table run(String query, Table table) {
    return Trial.of(new SqlQuery()).setting("query", query).input(table).run().table();
  }

  private static List<String> features(Table table) {
    return table.schema().features().stream().map(Column::name).toList();
  }

  @Test
  void whatComesOfTheLabelIsNoFeature() {
    Table result =
        run(
            "SELECT price, y, twice + 1 AS more, y * 3, y FROM (SELECT *, y * 2 AS twice FROM input)",
            SALES);
    assertThat(features(result)).containsExactly("price");
    assertThat(result.schema().column("y").role()).isEqualTo(Role.LABEL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * REPLACE (y + 1 AS city) FROM input",
        "SELECT * EXCLUDE (city) RENAME (y AS z) FROM input",
        "SELECT price, z FROM (SELECT price, y FROM input) t(price, z)",
        "SELECT price, z FROM input t(town, price, z)",
        "WITH t(price, z) AS (SELECT price, y + 1 FROM input) FROM t",
        "WITH input AS (SELECT price, y AS city FROM input) FROM input",
        "SELECT price, 0 AS z FROM input UNION ALL SELECT price, y FROM input",
        "SELECT price, z FROM input, unnest([y]) u(z)",
        "SELECT price, j.value FROM input, json_each(to_json([y])) j",
        "PIVOT input ON city IN ('Oslo', 'Rome') USING sum(y) GROUP BY price",
        "SELECT price, Oslo AS z FROM (PIVOT input ON city IN ('Oslo') USING sum(y))",
        "SELECT price, z FROM (UNPIVOT input ON y INTO NAME n VALUE z)",
        "SELECT price, z FROM (UNPIVOT input ON COLUMNS('^y') INTO NAME n VALUE z)",
        "SELECT price, list_sum([*COLUMNS(* EXCLUDE (city))]) AS total FROM input",
        "SELECT price, COLUMNS('^y') AS z FROM input",
        "SELECT a.price, greatest(*COLUMNS('^y')) AS z FROM input a, (SELECT 1 AS \"CITY\")",
        "SELECT price, hash(input) % 10 AS z, input.to_json() AS w FROM input",
        "SELECT price, #3 * 2 FROM input",
        "SELECT price, unnest({'a': y, 'b': y}) AS s FROM input",
        "SELECT price, s.* FROM (SELECT price, {'a': y} AS s FROM input)",
        "SELECT price, y_1 AS z FROM (SELECT price, y, y FROM input)",
        "SELECT price, \"(y + 1)\" AS z FROM (SELECT price, y + 1 FROM input)",
        "SELECT price, z FROM (SELECT price, * LIKE 'y%' FROM input) t(price, z)",
        "SELECT price, z FROM (FROM input JOIN (SELECT city, y FROM input) USING (city)) t(a, price, b, z)",
        "SELECT price, (SELECT count(*) FROM input b WHERE b.y = a.y) AS z FROM input a",
        "SELECT price, EXISTS (FROM input b WHERE b.y > a.y) AS z FROM input a",
        """
        WITH RECURSIVE t(price, a, b, c, n) AS (
          SELECT price, 0, 0, y, 0 FROM input UNION ALL SELECT price, b, c, c, n + 1 FROM t WHERE n < 2)
        SELECT price, a FROM t"""
      })
  void theLabelIsFollowedThroughEveryWayOfReadingAColumn(String query) {
    assertThat(features(run(query, SALES))).containsExactly("price");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT max(COLUMNS(*)) FROM input",
        "SELECT city, greatest(*COLUMNS('^pr')) AS top, y FROM input",
        "SELECT city, sum(price), sum(y) FROM input GROUP BY city",
        "SELECT a.city, a.price FROM input a JOIN input b USING (y) WHERE a.y = 1",
        "SELECT city, EXISTS (FROM input b WHERE b.price > a.price) AS more FROM input a",
        "WITH t AS (FROM input) SELECT * EXCLUDE (y), y FROM t UNION ALL FROM t",
        "SELECT city, price, y + 1 FROM input UNION BY NAME SELECT y + 1, price, city FROM input",
        "PIVOT input ON city IN ('Oslo', 'Rome') USING sum(price) GROUP BY y"
      })
  void whatOnlyStandsBesideTheLabelStaysAFeature(String query) {
    assertThat(features(run(query, SALES))).hasSize(2);
  }

  @Provide
  Arbitrary<String> queries() {
    return Arbitraries.of(LAYERS).list().ofMinSize(1).ofMaxSize(3).map(TracedQueryTest::nested);
  }

  private static String nested(List<String> layers) {
    return layers.stream()
        .reduce(
            "FROM input", (inner, outer) -> "WITH t(a, b, c) AS (%s) %s".formatted(inner, outer));
  }

  @Property(tries = 60, seed = "1")
  void theFeaturesAreJustTheColumnsThatOtherLabelsLeaveAlone(@ForAll("queries") String query) {
    Table one = run(query, Tables.of("p,q,y:label", "1,20,3", "2,50,7"));
    Table other = run(query, Tables.of("p,q,y:label", "1,20,30000", "2,50,7000000"));

    List<String> unchanged =
        one.schema().names().stream()
            .filter(name -> Arrays.equals(Tables.numbers(one, name), Tables.numbers(other, name)))
            .toList();

    assertThat(features(one)).isEqualTo(unchanged);
  }
}
