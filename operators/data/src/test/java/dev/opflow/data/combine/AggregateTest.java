package dev.opflow.data.combine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Statistics;
import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AggregateTest implements OperatorContract {
  private static final Table SALES =
      Tables.of(
          "city,n,y:label,part:part",
          "Rome,1,1,test",
          "Rome,2,0,train",
          "Oslo,,1,train",
          ",8,1,train",
          "Rome,4,1,train");

  private static Trial aggregate(String settings, Table table) {
    return Trial.of(new Aggregate()).settings(settings).input(table);
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        aggregate(
            "{groupBy: 'city', summaries: [{column: 'n'}, {column: 'city', statistic: 'mode'}]}",
            SALES));
  }

  @Test
  void sumsUpEachPartAloneInTheOrderOfTheKeys() {
    assertThat(
            Tables.lines(
                aggregate("{groupBy: 'city', summaries: {column: 'n', statistic: 'sum'}}", SALES)
                    .run()
                    .table()))
        .containsExactly(
            "part,city,n_sum,rows",
            "train,Oslo,,1",
            "train,Rome,6,2",
            "train,,8,1",
            "test,Rome,1,1");
  }

  @Test
  void aSummaryOfTheLabelIsNoFeature() {
    Schema schema =
        aggregate("{summaries: [{column: 'y'}, {column: 'n'}]}", SALES).run().table().schema();
    assertThat(schema.features()).extracting(Column::name).containsExactly("n_mean", "rows");
  }

  @Test
  void aResamplersRowsAreNotCounted() {
    Outcome outcome =
        aggregate("{}", Tables.of("n,mark:sampling", "1,", "1,added", "2,skipped")).run();
    assertThat(Tables.lines(outcome.table())).containsExactly("rows", "2");
    assertThat(outcome.notices()).singleElement().asString().contains("real rows");
  }

  @Test
  void noRowsAreCountedAsZero() {
    assertThat(
            Tables.lines(
                aggregate("{summaries: {column: 'n', statistic: 'distinct'}}", Tables.of("n"))
                    .run()
                    .table()))
        .containsExactly("n_distinct,rows", "0,0");
  }

  @Test
  void sumsLoseNoDigitsAndNeverWrapRound() {
    String sum = "{summaries: {column: 'n', statistic: 'sum'}}";
    assertThat(
            Tables.numbers(
                aggregate(sum, Tables.of("n", "0.1\n".repeat(1000))).run().table(), "n_sum"))
        .containsExactly(100);
    assertThatThrownBy(aggregate(sum, Tables.of("n", "9223372036854775807", "1"))::run)
        .hasMessageContaining("too large");
  }

  @Test
  void aStatisticThatDoesNotFitIsNamedWhilePlanning() {
    assertThat(aggregate("{summaries: {column: 'city'}}", SALES).plan().problems().getFirst())
        .hasMessageContaining("The mean needs numbers");
  }

  @Property(tries = 40, seed = "1")
  void agreesWithPlainArithmetic(@ForAll long seed) {
    Table table = RandomTables.of(seed, 1500);
    List<String> keys = RandomTables.someColumns(seed);
    String column = seed % 2 == 0 ? "x" : "n";
    Map<List<String>, List<Double>> groups = new HashMap<>();
    List<List<String>> keyCells = RandomTables.rows(table, keys);
    double[] numbers = Tables.numbers(table, column);
    for (int row = 0; row < numbers.length; row++) {
      groups.computeIfAbsent(keyCells.get(row), _ -> new ArrayList<>()).add(numbers[row] + 0.0);
    }
    Table result =
        Trial.of(new Aggregate())
            .setting("groupBy", keys)
            .setting(
                "summaries",
                Stream.of(Statistic.values())
                    .map(one -> Map.of("column", column, "statistic", one.toString()))
                    .toList())
            .input(table)
            .run()
            .table();
    List<List<String>> resultKeys = RandomTables.rows(result, keys);
    assertThat(resultKeys).hasSize(groups.size()).doesNotHaveDuplicates();
    for (Statistic statistic : Statistic.values()) {
      double[] figures = Tables.numbers(result, column + "_" + statistic);
      for (int row = 0; row < figures.length; row++) {
        double expected = expected(statistic, groups.get(resultKeys.get(row)));
        double tolerance = Double.isNaN(expected) ? 0 : 1e-9 * (1 + Math.abs(expected));
        assertThat(figures[row]).as(statistic.toString()).isCloseTo(expected, within(tolerance));
      }
    }
  }

  private static double expected(Statistic statistic, List<Double> cells) {
    List<Double> present = cells.stream().filter(cell -> !cell.isNaN()).toList();
    double[] sorted = present.stream().mapToDouble(cell -> cell).sorted().toArray();
    if (sorted.length == 0 && !statistic.counts()) {
      return Double.NaN;
    }
    double mean = DoubleStream.of(sorted).sum() / sorted.length;
    Map<Double, Long> counts =
        present.stream()
            .collect(
                Collectors.groupingBy(cell -> cell, LinkedHashMap::new, Collectors.counting()));
    return switch (statistic) {
      case SUM -> DoubleStream.of(sorted).sum();
      case MEAN -> mean;
      case MEDIAN -> Statistics.quantile(sorted, 0.5);
      case MIN -> sorted[0];
      case MAX -> sorted[sorted.length - 1];
      case DEVIATION ->
          Math.sqrt(
              DoubleStream.of(sorted).map(x -> (x - mean) * (x - mean)).sum()
                  / (sorted.length - 1));
      case COUNT -> sorted.length;
      case DISTINCT -> counts.size();
      case MISSING -> cells.size() - sorted.length;
      case MODE -> Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
      case FIRST -> present.getFirst();
      case LAST -> present.getLast();
    };
  }
}
