package dev.opflow.api;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tables and steps that the API's tests share. */
public final class Samples {
  private Samples() {}

  /** Multiplies a column in place. */
  public record Times(ColumnName column, double factor) implements Step {
    public Times(String column, double factor) {
      this(new ColumnName(column), factor);
    }

    @Override
    public Batch apply(Batch rows) {
      return rows.map(column, value -> value * factor);
    }
  }

  /** Adds a column with the sum of others. */
  public record Sum(List<ColumnName> terms, String result) implements Step {
    public static Sum of(String result, String... terms) {
      return new Sum(Stream.of(terms).map(ColumnName::new).toList(), result);
    }

    @Override
    public Batch apply(Batch rows) {
      double[] sums = new double[rows.rowCount()];
      terms.stream()
          .map(rows::numbers)
          .forEach(term -> Arrays.setAll(sums, row -> sums[row] + term[row]));
      return rows.with(result, new Numbers(sums));
    }
  }

  /** Gives a column another name. */
  public record Rename(ColumnName column, String name) implements Step {
    public Rename(String column, String name) {
      this(new ColumnName(column), name);
    }

    @Override
    public Batch apply(Batch rows) {
      return rows.without(column).with(name, rows.values(column));
    }
  }

  /** A table from names and cells in turn. */
  public static Table table(Object... namesAndValues) {
    Map<String, Values> cells = new LinkedHashMap<>();
    for (int index = 0; index < namesAndValues.length; index += 2) {
      cells.put((String) namesAndValues[index], (Values) namesAndValues[index + 1]);
    }
    Schema schema =
        Schema.of(
            cells.entrySet().stream()
                .map(entry -> Column.of(entry.getKey(), entry.getValue().type()))
                .toList());
    return Table.of(
        schema, List.of(Batch.of(((Values) namesAndValues[1]).size(), cells)), Workers.SERIAL);
  }

  public static Table withRole(Table table, String column, Role role) {
    return table.withSchema(table.schema().with(table.schema().column(column).withRole(role)));
  }

  public static double[] numbers(Table table, String column) {
    return table.whole().values(column).numbers();
  }
}
