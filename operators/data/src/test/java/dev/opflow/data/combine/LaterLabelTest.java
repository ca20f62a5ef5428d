package dev.opflow.data.combine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Operator;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.data.sql.SqlQuery;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What was summed up from a column gives it away, also if that becomes the label only later. */
class LaterLabelTest {
  private static final Table HOUSES =
      Tables.of("city,rooms,price", "Oslo,2,10", "Oslo,3,14", "Rome,2,7");

  @Test
  void anAggregateThatIsJoinedBackIsNoFeature() {
    Table means =
        run(
            new Aggregate(),
            "{groupBy: 'city', summaries: [{column: 'price'}, {column: 'rooms'}]}");

    assertThat(features(joinedBack(means), "price"))
        .containsExactly("city", "rooms", "rooms_mean", "rows");
  }

  @Test
  void aPivotThatIsJoinedBackIsNoFeature() {
    Table wide = run(new Pivot(), "{groupBy: 'city', column: 'rooms', values: 'price'}");

    assertThat(features(joinedBack(wide), "price")).containsExactly("city", "rooms");
  }

  @Test
  void oneColumnOfAPivotMayBeLearnedFromTheOthers() {
    Table wide = run(new Pivot(), "{groupBy: 'city', column: 'rooms', values: 'price'}");

    assertThat(features(wide, "3")).containsExactly("city", "2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT *, avg(price) OVER (PARTITION BY city) AS usual FROM input",
        "SELECT *, avg(price) OVER () FROM input",
        "WITH a AS (SELECT *, price AS p FROM input) SELECT city, rooms, price, p * 2 AS q FROM a"
      })
  void whatAQueryComputesFromItIsNoFeature(String query) {
    Table result = Trial.of(new SqlQuery()).setting("query", query).input(HOUSES).run().table();

    assertThat(result.schema().columns()).hasSize(4);
    assertThat(features(result, "price")).containsExactly("city", "rooms");
  }

  private static Table run(Operator<?> operator, String settings) {
    return Trial.of(operator).settings(settings).input(HOUSES).run().table();
  }

  private static Table joinedBack(Table byCity) {
    return Trial.of(new Join())
        .settings("{on: 'city'}")
        .input(HOUSES)
        .input("right", byCity)
        .run()
        .table();
  }

  private static List<String> features(Table table, String label) {
    Schema schema = table.schema();
    return schema.with(schema.column(label).withRole(Role.LABEL)).features().stream()
        .map(Column::name)
        .toList();
  }
}
