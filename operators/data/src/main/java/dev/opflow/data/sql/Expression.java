package dev.opflow.data.sql;

import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.keys.Groups;
import dev.opflow.data.shape.Cells;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * An SQL expression whose value for a row depends on that row alone.
 *
 * @param inputs the columns that it reads
 * @param inputTypes their types in the flow
 */
public record Expression(
    String sql, List<ColumnName> inputs, List<ColumnType> inputTypes, ColumnType type) {
  /** The setting that holds an expression. */
  static final String SETTING = "expression";

  /**
   * Checks an expression against a table. It is empty if it may need columns that are still
   * pending.
   *
   * @throws ProblemException if it is wrong, or looks beyond its row
   */
  public static Optional<Expression> compile(String text, Schema schema) {
    return ExpressionCheck.compile(new UserSql(SETTING, text), schema);
  }

  /** As {@link #compile}, for the input of a node that is planned, as when a flow is opened. */
  public static Optional<Expression> plan(String text, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    if (planning.resources().isConfined()) {
      Probation.require(
          Probation.Kind.EXPRESSION, new UserSql(SETTING, text), Map.of(BoundQuery.INPUT, schema));
    }
    return compile(text, schema);
  }

  /**
   * The value for each row. An infinite result, as of a division by zero, is missing.
   *
   * @throws ProblemException naming the values of a row for which it fails
   */
  public Values evaluate(Batch rows, Workers workers) {
    if (rows.rowCount() == 0) {
      return Values.empty(type);
    }
    List<Values> widened =
        IntStream.range(0, inputs.size())
            .filter(index -> inputTypes.get(index) == ColumnType.INTEGER)
            .mapToObj(index -> rows.values(inputs.get(index)))
            .filter(values -> values.type() == ColumnType.NUMBER)
            .toList();
    return widened.isEmpty() ? evaluateAlike(rows, workers) : evaluateApart(rows, widened, workers);
  }

  /** A fraction where the flow had an integer must not change the arithmetic of other rows. */
  private Values evaluateApart(Batch rows, List<Values> widened, Workers workers) {
    Groups groups = Groups.one(rows.rowCount());
    for (Values values : widened) {
      groups =
          groups.splitBy(
              Longs.of(
                  DoubleStream.of(values.numbers())
                      .mapToLong(number -> Cells.isWhole(number) ? 1 : 0)
                      .toArray()));
    }
    if (groups.count() == 1) {
      return evaluateAlike(rows, workers);
    }
    int[] ids = groups.ids();
    int[] places = new int[ids.length];
    List<Values> results = new ArrayList<>();
    int done = 0;
    for (int group : IntStream.range(0, groups.count()).toArray()) {
      int[] members = IntStream.range(0, ids.length).filter(row -> ids[row] == group).toArray();
      results.add(evaluateAlike(rows.take(members), workers));
      for (int row : members) {
        places[row] = done++;
      }
    }
    ColumnType common =
        results.stream()
            .map(Values::type)
            .reduce((one, other) -> Cells.commonType(one, other).orElse(ColumnType.TEXT))
            .orElseThrow();
    return Values.concat(
            results.stream()
                .map(
                    values ->
                        common == ColumnType.TEXT
                            ? Texts.from(values)
                            : Cells.widen(sql, values, common))
                .toList())
        .take(places);
  }

  private Values evaluateAlike(Batch rows, Workers workers) {
    Map<String, Values> cells = new LinkedHashMap<>();
    for (int index = 0; index < inputs.size(); index++) {
      ColumnName input = inputs.get(index);
      cells.put(input.name(), Cells.narrow(rows.values(input), inputTypes.get(index)));
    }
    return Evaluation.of(sql, Batch.of(rows.rowCount(), cells), workers);
  }
}
