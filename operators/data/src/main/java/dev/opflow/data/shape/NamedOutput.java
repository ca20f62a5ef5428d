package dev.opflow.data.shape;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Puts the one column that a step makes under a name that the user chose. If the table has a column
 * of that name, the new one takes its place and its role.
 */
public final class NamedOutput {
  /** The setting that holds the name. */
  private static final String SETTING = "column";

  private NamedOutput() {}

  /** The schema once the step has made the column of that name. */
  public static Schema schema(Schema input, String name, Step step) {
    if (name.isBlank()) {
      throw new ProblemException(SETTING, "Give the new column a name.");
    }
    Set<ColumnName> read = Set.copyOf(step.inputs());
    Column made = input.where(column -> read.contains(column.reference())).after(step).column(name);
    return input.with(
        input
            .find(name)
            .map(old -> Origins.requireData(SETTING, old))
            .map(old -> new Column(name, made.type(), old.role(), Optional.empty(), made.origin()))
            .orElse(made));
  }

  /** Tells the user if the column replaces one that it was not computed from. */
  public static void noticeReplaced(Schema input, String name, Step step, Feedback feedback) {
    if (input.has(name) && !step.inputs().contains(new ColumnName(name))) {
      feedback.notice(
          "The new column replaces the table's own \"%s\".".formatted(name),
          new Suggestion("Keep both", Map.of(SETTING, input.freshName(name))));
    }
  }
}
