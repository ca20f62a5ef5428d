package dev.opflow.api.view;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.model.Input;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Values;
import java.util.List;

/**
 * One row that the user can change. The editor writes each change into a setting of the node, and
 * runs it again.
 *
 * @param setting the name of that setting, which maps column names to texts
 * @param label the column that is predicted
 * @param answer what the model predicts for this row
 */
public record RowForm(
    String title, String setting, List<RowField> fields, String label, String answer)
    implements View {
  /**
   * One cell of the row.
   *
   * @param choices the usual values of a text or a boolean
   * @param min the least usual number, or NaN
   */
  public record RowField(
      String name, ColumnType type, String value, List<String> choices, double min, double max) {
    private static final int MAX_CHOICES = 100;

    /** The field for a model's input, showing that one cell. */
    public static RowField of(String name, Input input, Values cell) {
      ColumnType type = input.column().type();
      return new RowField(
          name,
          type,
          requireNonNullElse(cell.text(0), ""),
          type == ColumnType.BOOLEAN
              ? List.of("false", "true")
              : input.counts().keySet().stream().limit(MAX_CHOICES).toList(),
          type.isNumeric() ? input.numberAt(0) : Double.NaN,
          type.isNumeric() ? input.numberAt(1) : Double.NaN);
    }
  }
}
