package dev.opflow.data.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Table;
import dev.opflow.data.duck.Duck;
import dev.opflow.data.duck.Session;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sizes are just past the limits, so that a limit that fails does the machine no harm. */
class CellSizesTest {
  private static final Table SIZES = Tables.of("word,n", "ab,3", "cd,1000001");

  private static Trial query(String query) {
    return Trial.of(new SqlQuery()).setting("query", query).input(SIZES);
  }

  private static Trial formula(String expression) {
    return Trial.of(new Formula()).setting("expression", expression).input(SIZES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "range(1_000_001)",
        "range(n)",
        "generate_series(-n, n)",
        "range(0, -4 * n, -2)",
        "range(DATE '2020-01-01', DATE '2020-02-01', INTERVAL 1 SECOND)",
        "generate_series(DATE '2020-01-01', '2020-02-01', '1 second')",
        "repeat('x', (2 ** 21)::INT)",
        "repeat(repeat(word, 1000), 1000)",
        "repeat([1, 2], n)",
        "word.lpad(n::INT, ' ')",
        "rpad(word, len(repeat('x', 2000))::INT * 1000, ' ')",
        "list_resize([1], n)",
        "array_resize([1], n, 0)",
        "bitstring('1', n::INT)"
      })
  void aHugeCellIsRefusedWhereverItsSizeComesFrom(String cell) {
    for (Trial trial : List.of(formula(cell), query("SELECT %s FROM input".formatted(cell)))) {
      assertThatThrownBy(trial::run)
          .isInstanceOf(ProblemException.class)
          .hasMessageContaining("1,000,000 items in one cell")
          .hasMessageNotContaining("java");
    }
  }

  @Test
  void aFormulaNamesTheRowOrLeavesItEmpty() {
    assertThatThrownBy(formula("repeat('x', n)")::run).hasMessageContaining("\"n\" is 1000001");
    assertThat(Tables.lines(formula("TRY(repeat('x', n))").run().table()))
        .containsExactly("word,n,result", "ab,3,xxx", "cd,1000001,");
  }

  @Test
  void manyLargeCellsAtOnceAreRefusedAndManyRowsAreNot() {
    assertThatThrownBy(query("SELECT max(repeat('x', 30000 + range)) FROM range(2048)")::run)
        .hasMessageContaining("50,000,000 items in 2,048 rows");
    assertThat(Tables.lines(query("SELECT count(*) AS n FROM range(2000000)").run().table()))
        .containsExactly("n", "2000000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "range(3), range(20240101, 20240103), range(5, 1, -2), range(1, 5, 0), range(-1)",
        "generate_series(3), generate_series(1, NULL), range(1, 5, NULL::INT)",
        "range(DATE '2020-01-31', DATE '2020-04-01', INTERVAL 1 MONTH)",
        "generate_series(DATE '2020-01-01', '2020-01-03 12:00', '1 day')",
        "repeat('ab', 2), repeat([1], 2), repeat('a'::BLOB, 2), repeat('a', NULL), repeat('a', -1)",
        "lpad('7', 3, '0'), rpad('abc', 2, '-'), lpad(NULL, 2, '-'), bitstring('1', 3)",
        "generate_series('2020-01-01', TIMESTAMP '2020-01-03', INTERVAL 1 DAY), range('1', 7, 2)",
        "lpad('7', '3', '0'), repeat('ab', '2'), range('3'), range(1, '3'), lpad('7', NULL, '0')",
        "list_resize([1], 2), array_resize([1], 2, 9), list_resize([1], NULL)",
        "range(x, items, stop), repeat('a', items) FROM (SELECT 1 AS x, 5 AS items, 2 AS stop)",
        "list_transform([2, 3], lambda x: range(0, x, 1)), [repeat('a', count) FOR count IN [1, 2]]",
        "repeat('*', count(*)), repeat('-', row_number() OVER ()), range((SELECT 2)) FROM range(3)",
        "repeat('*', unnest([1, 2])), lpad(unnest(['a', 'b']), 2, '-')",
        "lpad(i::TEXT, 2, '0'), count(*) FROM range(2) t(i) GROUP BY lpad(i::TEXT, 2, '0') ORDER BY 1",
        "2 AS n, repeat('a', n), lpad(COLUMNS(*), 2, '-') FROM (SELECT 'a' AS a, 'b' AS b)",
        "i, unnest(range(i)), j FROM range(3) t(i), unnest(range(i)) u(j) ORDER BY ALL"
      })
  void smallCellsAreThoseOfDuckDbItself(String cells) {
    String query = "SELECT " + cells;
    try (Session session = Duck.TRUSTED.connect(Workers.SERIAL)) {
      var rows = session.query(query);
      assertThat(Tables.lines(query(query).run().table()))
          .isEqualTo(Tables.lines(Table.of(rows.schema(), rows.batches(), Workers.SERIAL)));
    }
  }
}
