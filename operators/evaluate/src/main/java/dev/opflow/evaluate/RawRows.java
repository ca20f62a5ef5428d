package dev.opflow.evaluate;

import dev.opflow.api.Context;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Model;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import java.util.List;
import java.util.Optional;

/** Finds a model's own rows as they were before its steps prepared them. */
public final class RawRows {
  private RawRows() {}

  /** The rows that the wired model was made from, if they are in the flow. */
  public static Optional<Table> ofTraining(Model model, Context context) {
    // The latest stage that still has the inputs, since rows may be filtered out on the way.
    return stages(context).reversed().stream()
        .filter(stage -> model.inputs().stream().allMatch(input -> has(stage, input.column())))
        .findFirst();
  }

  /** The same rows, if the table is a prepared form of them from which the inputs are gone. */
  public static Optional<Table> behind(Table table, Model model, Context context) {
    // Any stage may match: target encoding gives training rows other values than a replay does.
    boolean isOwnAndPrepared =
        !hasInputs(table, model)
            && stages(context).reversed().stream()
                .anyMatch(stage -> SameRows.to(model, table, stage));
    return isOwnAndPrepared ? ofTraining(model, context) : Optional.empty();
  }

  private static List<Table> stages(Context context) {
    try {
      return context.recipe(Port.MODEL).stages();
    } catch (ProblemException _) {
      return List.of();
    }
  }

  private static boolean hasInputs(Table table, Model model) {
    try {
      var _ = model.inputReader(table.schema());
      return true;
    } catch (ProblemException _) {
      return false;
    }
  }

  private static boolean has(Table table, Column column) {
    return table
        .schema()
        .find(column.name())
        .map(Column::origin)
        .equals(Optional.of(column.origin()));
  }
}
