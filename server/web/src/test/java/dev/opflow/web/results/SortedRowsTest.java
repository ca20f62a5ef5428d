package dev.opflow.web.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import dev.opflow.web.protocol.Request;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SortedRowsTest {
  @Property(seed = "1", tries = 300)
  void anyPageIsThatOfAStableSortWithGapsLast(
      @ForAll @Size(max = 40) List<@IntRange(min = -4, max = 4) Integer> drawn,
      @ForAll boolean descending,
      @ForAll @IntRange(max = 40) int first,
      @ForAll @IntRange(max = 40) int count) {
    double[] numbers =
        drawn.stream().mapToDouble(number -> number == 4 ? Double.NaN : number / 2.0).toArray();
    Batch rows = Batch.of(numbers.length, Map.of("x", new Numbers(numbers)));
    Table table =
        Table.of(Schema.of(Column.of("x", ColumnType.NUMBER)), List.of(rows), Workers.SERIAL);
    Comparator<Integer> order =
        Comparator.comparingDouble(row -> descending ? -numbers[row] : numbers[row]);
    int[] expected =
        IntStream.range(0, numbers.length)
            .boxed()
            .sorted(order)
            .skip(first)
            .limit(count)
            .mapToInt(Integer::intValue)
            .toArray();

    Request.ReadPage request =
        new Request.ReadPage(
            "",
            "",
            new Request.Span(first, count),
            new Request.Span(0, 1),
            Optional.of(new Request.Order("x", descending)));
    assertThat(Pages.read(table, request).rowNumbers()).isEqualTo(expected);
  }

  @Test
  void textIsSortedByItsLettersBeforeTheirCase() {
    Table table = Tables.of("name,n", "b,1", "C,2", ",3", "a,4", "B,5");

    assertThat(SortedRows.of(table, new Request.Order("name", false)).between(0, 5))
        .containsExactly(3, 4, 0, 1, 2);
  }
}
