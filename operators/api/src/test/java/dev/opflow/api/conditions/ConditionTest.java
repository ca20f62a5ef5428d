package dev.opflow.api.conditions;

import static dev.opflow.api.conditions.Comparison.AT_LEAST;
import static dev.opflow.api.conditions.Comparison.AT_MOST;
import static dev.opflow.api.conditions.Comparison.BETWEEN;
import static dev.opflow.api.conditions.Comparison.CONTAINS;
import static dev.opflow.api.conditions.Comparison.EQUALS;
import static dev.opflow.api.conditions.Comparison.GREATER;
import static dev.opflow.api.conditions.Comparison.LESS;
import static dev.opflow.api.conditions.Comparison.MISSING;
import static dev.opflow.api.conditions.Comparison.NONE_OF;
import static dev.opflow.api.conditions.Comparison.NOT_EQUALS;
import static dev.opflow.api.conditions.Comparison.ONE_OF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ConditionTest {
  private static final Values INTEGERS = Longs.of(2, 3, Longs.MISSING, Long.MAX_VALUE);
  private static final Values WORDS = Texts.of("Oslo", "oslo", null, "Rome");

  private static List<Integer> rows(Values cells, Comparison test, String... operands) {
    List<String> all = List.of(operands);
    Condition condition =
        new Condition(
            new ColumnName("c"),
            test,
            all.stream().findFirst(),
            all.stream().skip(1).findFirst(),
            all,
            false);
    boolean[] passes = condition.passing(Batch.of(cells.size(), Map.of("c", cells)));
    return IntStream.range(0, passes.length).filter(row -> passes[row]).boxed().toList();
  }

  @Test
  void integersCompareExactlyWithAnyNumber() {
    assertThat(rows(INTEGERS, EQUALS, "2.5")).isEmpty();
    assertThat(rows(INTEGERS, EQUALS, "3.0")).containsExactly(1);
    assertThat(rows(INTEGERS, BETWEEN, "2.2", "2.8")).isEmpty();
    assertThat(rows(INTEGERS, GREATER, "9223372036854775806")).containsExactly(3);
    assertThat(rows(INTEGERS, GREATER, "-1e30")).containsExactly(0, 1, 3);
    assertThat(rows(INTEGERS, ONE_OF, "3", "2.5", "2")).containsExactly(0, 1);
  }

  @Test
  void aMissingCellPassesOnlyOppositesAndItsOwnTest() {
    assertThat(rows(INTEGERS, AT_MOST, "3")).containsExactly(0, 1);
    assertThat(rows(INTEGERS, NOT_EQUALS, "3")).containsExactly(0, 2, 3);
    assertThat(rows(WORDS, NONE_OF, "Oslo", "Rome")).containsExactly(1, 2);
    assertThat(rows(WORDS, MISSING)).containsExactly(2);
  }

  @Test
  void aDayStandsForAllItsMoments() {
    Values times =
        Values.parse(
            ColumnType.TIMESTAMP,
            List.of("2024-01-30T23:59", "2024-01-31T15:00", "2024-02-01T00:00"));
    assertThat(rows(times, AT_MOST, "2024-01-31")).containsExactly(0, 1);
    assertThat(rows(times, GREATER, "2024-01-31")).containsExactly(2);
    assertThat(rows(times, ONE_OF, "2024-01-31 09:00", "2024-01-31")).containsExactly(1);
  }

  @Test
  void aValueThatDoesNotFitIsExplained() {
    assertThatThrownBy(() -> rows(INTEGERS, LESS, "1,5"))
        .hasMessageContainingAll("\"1,5\"", "such as 1200 or 0.5");
    assertThatThrownBy(() -> rows(INTEGERS, CONTAINS, "1")).hasMessageContaining("inside text");
    assertThatThrownBy(() -> rows(INTEGERS, BETWEEN, "5", "1"))
        .hasMessageContaining("lower value first");
    assertThatThrownBy(() -> rows(WORDS, EQUALS, "")).hasMessageContaining("lacks a value");
  }

  @Property(tries = 200, seed = "1")
  void agreesWithJavasComparisons(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] whole = random.longs(30, -4, 5).toArray();
    double limit = random.nextInt(-8, 9) / 2.0;
    Map<Comparison, DoublePredicate> tests =
        Map.of(
            EQUALS,
            x -> x == limit,
            LESS,
            x -> x < limit,
            AT_MOST,
            x -> x <= limit,
            GREATER,
            x -> x > limit,
            AT_LEAST,
            x -> x >= limit);
    for (Values cells :
        List.of(
            Longs.of(whole),
            new Numbers(LongStream.of(whole).mapToDouble(n -> n * -0.5).toArray()))) {
      tests.forEach(
          (test, expected) ->
              assertThat(rows(cells, test, Double.toString(limit)))
                  .isEqualTo(
                      IntStream.range(0, 30)
                          .filter(row -> expected.test(cells.numbers()[row]))
                          .boxed()
                          .toList()));
    }
  }
}
