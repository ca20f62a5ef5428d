package dev.opflow.evaluate.tuning;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Context;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.evaluate.Metric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A row for each trial, with a column for each setting. */
final class TrialsTable {
  private TrialsTable() {}

  static Table of(List<Attempt> attempts, List<String> settings, Metric metric, Context context) {
    Map<String, Values> cells = new LinkedHashMap<>();
    cells.put("trial", Longs.of(attempts.stream().mapToLong(Attempt::trial).toArray()));
    for (String setting : settings) {
      cells.put(
          setting,
          cells(
              attempts.stream()
                  .map(attempt -> requireNonNull(attempt.settings().get(setting)))
                  .toList()));
    }
    cells.put(metric.key(), new Numbers(attempts.stream().mapToDouble(Attempt::score).toArray()));
    cells.put(
        "deviation", new Numbers(attempts.stream().mapToDouble(Attempt::deviation).toArray()));
    cells.put("share", new Numbers(attempts.stream().mapToDouble(Attempt::share).toArray()));
    cells.put(
        "failure",
        Texts.of(
            attempts.stream()
                .map(attempt -> attempt.failure().orElse(null))
                .toArray(String[]::new)));
    List<Column> columns =
        cells.entrySet().stream()
            .map(column -> Column.of(column.getKey(), column.getValue().type()))
            .toList();
    return context.table(Schema.of(columns), List.of(Batch.of(attempts.size(), cells)));
  }

  private static Values cells(List<Object> values) {
    return values.stream().allMatch(Number.class::isInstance)
        ? new Numbers(
            values.stream().mapToDouble(value -> ((Number) value).doubleValue()).toArray())
        : Texts.of(
            values.stream()
                .map(value -> value.equals(Dimension.OPEN) ? null : text(value))
                .toArray(String[]::new));
  }

  private static String text(Object value) {
    return value instanceof Double number ? Spelling.of(number) : value.toString();
  }
}
