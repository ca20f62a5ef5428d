package dev.opflow.api.python;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import java.util.List;
import java.util.Set;

/**
 * The columns that a fitted step works on.
 *
 * @param code their names, or a function that finds them where they depend on the training rows
 */
public record Chosen(List<Column> columns, Code code, boolean areAll) {
  /** The stated columns, or else the numeric features. */
  public static Chosen numbers(List<ColumnName> stated, PythonNode node) {
    return of(node.schema().chosenOrFeatures(stated, ColumnType::isNumeric), node);
  }

  /** The columns that the node has changed or dropped. */
  public static Chosen replaced(PythonNode node) {
    Set<Column> kept = Set.copyOf(node.outputSchema().columns());
    return of(node.schema().where(column -> !kept.contains(column)).columns(), node);
  }

  /** These columns. */
  public static Chosen of(List<Column> columns, PythonNode node) {
    Schema schema = node.schema();
    boolean areAllNumbers =
        columns.equals(schema.chosenOrFeatures(List.of(), ColumnType::isNumeric));
    Call numbers =
        Call.of("numeric_columns")
            .with(
                "booleans",
                schema.chosenOrFeatures(List.of(), ColumnType.BOOLEAN::equals),
                List.of());
    return new Chosen(
        columns,
        areAllNumbers && node.columnsMayDiffer() ? numbers.code() : Code.literal(columns),
        columns.equals(schema.features()));
  }

  /** A transformer of all features that applies this one to the chosen ones. */
  public Call apply(Call transformer) {
    return areAll ? transformer : Call.of("on_columns", transformer, code);
  }
}
