package dev.opflow.evaluate.explain;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Intake;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.List;
import java.util.Optional;

/**
 * Finds a model's label in new rows, so that they can go straight on to be evaluated. If steps made
 * the label, it is made again from the raw columns and added.
 */
final class PredictedLabel {
  private PredictedLabel() {}

  /** The schema with the label, if the rows have it or what it is made from. */
  static Schema in(Schema schema, Column label) {
    Schema marked = marked(schema, label);
    return maker(marked, label, Intake.PLAIN)
        .map(_ -> marked.with(added(marked, label)))
        .orElse(marked);
  }

  /** The same for a table. Predictions need no label, so a faulty one is only a notice. */
  static Table in(Table table, Column label, Intake intake, Feedback feedback) {
    Table marked = table.withSchema(marked(table.schema(), label));
    Optional<Replay> maker = maker(marked.schema(), label, intake);
    if (maker.isEmpty()) {
      return marked;
    }
    Column added = added(marked.schema(), label);
    try {
      return marked.transform(
          marked.schema().with(added),
          rows ->
              rows.with(
                  added.name(),
                  Intake.exactly(maker.get().apply(rows).values(label.name()), added)));
    } catch (ProblemException problem) {
      feedback.notice(
          "The label \"%s\" cannot be made from these rows. %s"
              .formatted(label.name(), problem.getMessage()));
      return marked;
    }
  }

  private static Schema marked(Schema schema, Column label) {
    Schema real = schema.where(column -> column.role() != Role.SAMPLING);
    return real.find(Role.LABEL).isPresent()
        ? real
        : real.map(
            column ->
                column.identity().equals(label.identity())
                    ? new Column(
                        column.name(),
                        column.type(),
                        Role.LABEL,
                        label.className(),
                        column.origin())
                    : column);
  }

  private static Optional<Replay> maker(Schema schema, Column label, Intake intake) {
    boolean canBeMade =
        !label.derivations().isEmpty()
            && schema.find(Role.LABEL).isEmpty()
            && label.sources().stream().map(Column::name).allMatch(schema::has);
    return canBeMade ? Replay.ifPossible(schema, List.of(label), intake) : Optional.empty();
  }

  private static Column added(Schema schema, Column label) {

    return new Column(
        schema.freshName(label.name()),
        label.type(),
        Role.LABEL,
        label.className(),
        label.origin());
  }
}
