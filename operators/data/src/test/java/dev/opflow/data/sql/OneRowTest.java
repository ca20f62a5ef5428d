package dev.opflow.data.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.testkit.Tables;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OneRowTest {
  private static final Table TABLE =
      Tables.of(
          "i,n,t,b,the day,s",
          "9007199254740993,0.1,it's a rather long text 北京,true,1969-12-31,1969-12-31T23:59:59.000001",
          ",,,,,",
          "-7,0,year,false,1500-02-28,2024-03-31T02:30:00");

  @Test
  void aFractionInOneRowChangesNoOther() {
    Batch rows = Batch.of(4, Map.of("i", Numbers.of(7, 2.5, Double.NaN, 9)));
    Values halves =
        Expression.compile("i // 2", TABLE.schema()).orElseThrow().evaluate(rows, Workers.SERIAL);
    assertThat(halves.numbers()[0]).isEqualTo(3);
    assertThat(halves.numbers()[3]).isEqualTo(4);
    Values texts =
        Expression.compile("i::VARCHAR", TABLE.schema())
            .orElseThrow()
            .evaluate(rows, Workers.SERIAL);
    assertThat(IntStream.range(0, 4).mapToObj(texts::text)).containsExactly("7", "2.5", null, "9");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "i",
        "n",
        "t",
        "b",
        "\"the day\"",
        "s",
        "i // 2 + 1",
        "1 / n",
        "coalesce(t, '?') || i",
        "CASE WHEN b THEN n ELSE i END",
        "s - \"the day\"",
        "TRY(date_part(t, s))",
        "t LIKE '%long%' OR n IS NULL"
      })
  void aRowAloneGivesWhatItGivesAmongOthers(String sql) {
    Expression expression = Expression.compile(sql, TABLE.schema()).orElseThrow();
    Batch rows = Batch.concat(TABLE.batches());
    Values together = expression.evaluate(rows, Workers.SERIAL);
    for (int row = 0; row < rows.rowCount(); row++) {
      Values alone = expression.evaluate(rows.slice(row, row + 1), Workers.SERIAL);
      assertThat(alone.type()).isEqualTo(together.type());
      assertThat(alone.text(0)).isEqualTo(together.text(row));
    }
  }
}
