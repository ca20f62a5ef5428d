package dev.opflow.data.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.temporal.WeekFields;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DatePartsTest implements OperatorContract {
  private static final Table TIMES = Tables.of("d,t", "2021-01-03,1969-12-31T23:59:58", ",");

  private static Trial parts(String settings, Table table) {
    return Trial.of(new DateParts()).settings(settings).input(table);
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(parts("{}", TIMES), parts("{parts: ['weekend'], removeOriginal: true}", TIMES));
  }

  @Test
  void onlyTimestampsGetTimes() {
    assertThat(
            Tables.lines(
                parts(
                        "{parts: ['year', 'week', 'weekend', 'hour', 'second'], removeOriginal: true}",
                        TIMES)
                    .run()
                    .table()))
        .containsExactly(
            "d_year,d_week,d_weekend,t_year,t_week,t_weekend,t_hour,t_second",
            "2021,53,true,1969,1,false,23,58",
            ",,,,,,,");
    assertThatThrownBy(parts("{}", Tables.of("a", "1"))::run).hasMessageContaining("Convert type");
  }

  @Property(tries = 20, seed = "1")
  void agreesWithJavaTime(@ForAll long seed) {
    Table table = RandomTables.of(seed, 2000);
    Table result =
        parts(
                "{columns: 'time', parts: ['month', 'week', 'weekday', 'day-of-year', 'minute']}",
                table)
            .run()
            .table();
    List<List<String>> rows =
        RandomTables.rows(
            result,
            List.of(
                "time",
                "time_month",
                "time_week",
                "time_weekday",
                "time_day_of_year",
                "time_minute"));
    for (List<String> row : rows) {
      if (row.getFirst() == null) {
        assertThat(row).containsOnlyNulls();
      } else {
        LocalDateTime time = LocalDateTime.parse(row.getFirst());
        assertThat(row.stream().skip(1).map(Integer::valueOf))
            .containsExactly(
                time.getMonthValue(),
                time.get(WeekFields.ISO.weekOfWeekBasedYear()),
                time.getDayOfWeek().getValue(),
                time.getDayOfYear(),
                time.getMinute());
      }
    }
  }
}
