package dev.opflow.ship.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Distribution;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShiftTest {
  @Test
  void givesTheIndexOfTheFormulaAndThePValueOfSciPy() {
    Shift shift =
        shift(texts(Map.of("a", 50, "b", 30, "c", 20)), texts(Map.of("a", 15, "b", 15, "c", 20)));

    assertThat(shift.psi())
        .isCloseTo(-0.2 * Math.log(0.3 / 0.5) + 0.2 * Math.log(0.4 / 0.2), within(1e-12));
    // chi2.sf(G / 1.016316, 2), with G from chi2_contingency(..., lambda_="log-likelihood")
    assertThat(shift.pValue()).isCloseTo(0.019629958639657545, within(1e-12));
  }

  @Test
  void numbersAreComparedInTenthsOfTheTrainingRows() {
    Numbers training = normal(new SplittableRandom(1), 2_000, 0);

    assertThat(shift(training, training).bins())
        .hasSize(10)
        .allSatisfy(bin -> assertThat(bin.before()).isBetween(180L, 220L));
  }

  @Test
  void noticesNewCategoriesGapsAndValuesBesideAConstant() {
    Texts plans = texts(Map.of("basic", 100, "plus", 100));
    assertDrifted(plans, texts(Map.of("basic", 70, "plus", 70, "gold", 60)));
    assertDrifted(plans, plans.map(plan -> plan.equals("plus") ? null : plan));
    assertDrifted(constant(5), constant(4));
    assertDrifted(constant(5), constant(6));
    assertDrifted(constant(Double.NaN), constant(6));
    assertDrifted(flags(30), flags(300));
  }

  @ParameterizedTest
  @CsvSource({"30, 1", "30, 20", "100, 50", "1000, 5", "1000, 30", "1000, 200", "50, 2000"})
  void chanceSeldomRaisesAnAlarm(int trainingRows, int newRows) {
    SplittableRandom random = new SplittableRandom(trainingRows + newRows);
    long alarms =
        IntStream.range(0, 1_000)
            .mapToObj(_ -> shift(normal(random, trainingRows, 0), normal(random, newRows, 0)))
            .filter(shift -> Verdict.on(shift, 0.2, 1) == Verdict.DRIFTED)
            .count();

    assertThat(alarms).isLessThanOrEqualTo(20);
  }

  @Test
  void aSmallShiftIsNoDriftHoweverSignificant() {
    SplittableRandom random = new SplittableRandom(1);
    Numbers training = normal(random, 100_000, 0);

    assertThat(Verdict.on(shift(training, normal(random, 100_000, 0.1)), 0.2, 1))
        .isEqualTo(Verdict.NONE);
    assertThat(Verdict.on(shift(training, normal(random, 100_000, 0.4)), 0.2, 1))
        .isEqualTo(Verdict.SLIGHT);
    assertDrifted(training, normal(random, 200, 0.7));
  }

  private static void assertDrifted(Values before, Values now) {
    assertThat(Verdict.on(shift(before, now), 0.2, 10)).isEqualTo(Verdict.DRIFTED);
  }

  private static Shift shift(Values before, Values now) {
    List<Distribution> training = Distribution.of(table(before));
    return Shift.of(training.getFirst(), Distribution.count(training, table(now)).getFirst());
  }

  private static Table table(Values cells) {
    return Table.of(
        Schema.of(Column.of("x", cells.type())),
        List.of(Batch.of(cells.size(), Map.of("x", cells))),
        Workers.SERIAL);
  }

  private static Texts texts(Map<String, Integer> counts) {
    return Texts.of(
        counts.entrySet().stream()
            .flatMap(text -> Collections.nCopies(text.getValue(), text.getKey()).stream())
            .toArray(String[]::new));
  }

  private static Numbers normal(SplittableRandom random, int rows, double mean) {
    return new Numbers(
        DoubleStream.generate(() -> random.nextGaussian(mean, 1)).limit(rows).toArray());
  }

  private static Numbers constant(double value) {
    return new Numbers(DoubleStream.generate(() -> value).limit(100).toArray());
  }

  private static Longs flags(int ofAThousand) {
    return Longs.of(LongStream.range(0, 1_000).map(row -> row < ofAThousand ? 1 : 0).toArray());
  }
}
