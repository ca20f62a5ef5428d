package dev.opflow.data.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.RandomTables;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SortTest implements OperatorContract {
  private static Table sort(Table table, String by) {
    return Trial.of(new Sort()).settings("{by: " + by + "}").input(table).threads(2).run().table();
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        Trial.of(new Sort())
            .settings("{by: [{column: 'word'}, {column: 'x', descending: true}]}")
            .input(RandomTables.of(1, 60)));
  }

  @Test
  void ordersTextWithoutRegardToCaseAndGapsLast() {
    String stem = "a beginning that is longer than the keys that are made of it ";
    Table table = Tables.of("t,n", "b,1", ",2", "B,3", "a,4", stem + "Z,5", stem + "y,6");
    assertThat(Tables.numbers(sort(table, "{column: 't'}"), "n")).containsExactly(4, 6, 5, 3, 1, 2);
    assertThat(Tables.numbers(sort(table, "{column: 't', descending: true}"), "n"))
        .containsExactly(1, 3, 5, 6, 4, 2);
  }

  @Test
  void sortsMoreRowsThanABatchHolds() {
    double[] numbers = new Random(1).doubles(150_000).map(x -> Math.tan(3.1 * x)).toArray();
    Table table =
        Table.of(
            Schema.of(Column.of("x", ColumnType.NUMBER)),
            List.of(Batch.of(numbers.length, Map.of("x", new Numbers(numbers)))),
            Workers.SERIAL);
    assertThat(Tables.numbers(sort(table, "{column: 'x'}"), "x"))
        .isEqualTo(DoubleStream.of(numbers).sorted().toArray());
  }

  @Property(tries = 50, seed = "1")
  void agreesWithJavasStableSort(@ForAll long seed) {
    Table table = RandomTables.of(seed, 2000);
    Random random = new Random(seed);
    Comparator<Integer> order = (_, _) -> 0;
    StringJoiner by = new StringJoiner(",", "[", "]");
    for (String column : RandomTables.someColumns(seed)) {
      boolean descending = random.nextBoolean();
      by.add("{column: '%s', descending: %s}".formatted(column, descending));
      order = order.thenComparing(comparator(table.whole().values(column), descending));
    }
    assertThat(Tables.numbers(sort(table, by.toString()), "id"))
        .isEqualTo(
            IntStream.range(0, (int) table.rowCount())
                .boxed()
                .sorted(order)
                .mapToDouble(row -> row)
                .toArray());
  }

  private static Comparator<Integer> comparator(Values cells, boolean descending) {
    double[] numbers = cells instanceof Texts ? null : cells.numbers();
    Comparator<Integer> rising =
        numbers == null
            ? Comparator.comparing(cells::text, Keys.TEXT_ORDER)
            : Comparator.comparingDouble(row -> numbers[row] + 0.0);
    return Comparator.comparing(
        row -> cells.isMissing(row) ? null : row,
        Comparator.nullsLast(descending ? rising.reversed() : rising));
  }
}
