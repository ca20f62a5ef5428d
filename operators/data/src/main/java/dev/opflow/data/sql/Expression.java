package dev.opflow.data.sql;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import dev.opflow.data.shape.Cells;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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

  /**
   * The value for each row. An infinite result, as of a division by zero, is missing.
   *
   * @throws ProblemException naming the values of a row for which it fails
   */
  public Values evaluate(Batch rows, Workers workers) {
    if (rows.rowCount() == 0) {
      return Values.empty(type);
    }
    Map<String, Values> cells = new LinkedHashMap<>();
    for (int index = 0; index < inputs.size(); index++) {
      ColumnName input = inputs.get(index);
      cells.put(input.name(), Cells.narrow(rows.values(input), inputTypes.get(index)));
    }
    return Evaluation.of(sql, Batch.of(rows.rowCount(), cells), workers);
  }
}
