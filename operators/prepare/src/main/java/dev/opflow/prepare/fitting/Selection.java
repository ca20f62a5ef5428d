package dev.opflow.prepare.fitting;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.view.Wording;
import java.util.List;
import java.util.function.Predicate;

/** Decides which columns an operator works on. */
public final class Selection {
  private Selection() {}

  /**
   * The chosen columns or, where none are chosen, the features of a fitting type.
   *
   * @throws ProblemException if a chosen column is one that scores or parts rest on
   */
  public static List<Column> of(
      Schema schema, List<ColumnName> chosen, Predicate<ColumnType> fits) {
    List<Column> columns = schema.chosenOrFeatures(chosen, fits);
    for (Column column : columns) {
      if (column.role() == Role.LABEL) {
        throw new ProblemException(
            "columns",
            "The column \"%s\" is the label. If it were changed here, predictions and scores would no longer be about its real values. Leave it out: a regressor scales its label itself, and can take its logarithm."
                .formatted(column.name()));
      }
      if (column.role() == Role.PART) {
        throw new ProblemException(
            "columns",
            "The column \"%s\" says which rows train and which test, and must stay as it is. Leave it out."
                .formatted(column.name()));
      }
    }
    return columns;
  }

  /** The chosen columns, or else the numeric features. The user hears if there are none. */
  public static List<Column> numeric(Schema schema, List<ColumnName> chosen, Feedback feedback) {
    List<Column> columns = of(schema, chosen, ColumnType::isNumeric);
    if (columns.isEmpty()) {
      feedback.notice("No feature holds numbers, so nothing changes here.");
    }
    return columns;
  }

  /** Names the columns, if any, from which nothing could be learned. */
  public static void noticeEmpty(List<String> names, Feedback feedback) {
    if (!names.isEmpty()) {
      feedback.notice(
          "No training row has a value in %s, so nothing changes there."
              .formatted(Wording.some(names)));
    }
  }

  /** A plan in which the rows will decide what becomes of these columns: they are pending. */
  public static Schema undecided(Schema schema, List<Column> columns) {
    Schema pending = Schema.of(columns);
    return schema.where(column -> !pending.has(column.name())).withPending(pending.names());
  }
}
