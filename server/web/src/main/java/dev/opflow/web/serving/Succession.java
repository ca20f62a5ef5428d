package dev.opflow.web.serving;

import dev.opflow.api.model.Model;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.view.Wording;
import dev.opflow.web.http.Refusal;
import java.util.List;
import java.util.Optional;

/** Finds what would surprise the callers of a model if another took its place. */
final class Succession {
  private Succession() {}

  /**
   * Checks that requests which work with the old model work with the new, and mean the same.
   *
   * @throws Refusal with the status 409 if not
   */
  static void check(Model old, Model next) {
    surprise(old, next)
        .ifPresent(
            surprise -> {
              throw new Refusal(409, surprise);
            });
  }

  private static Optional<String> surprise(Model old, Model next) {
    if (!goal(old).equals(goal(next))) {
      return Optional.of(
          "The model of that name predicts %s, and this one %s.".formatted(goal(old), goal(next)));
    }
    Schema before = Schema.of(old.requiredColumns());
    Schema after = Schema.of(next.requiredColumns());
    List<String> added = after.where(column -> !before.has(column.name())).names();
    if (!added.isEmpty()) {
      return Optional.of(
          "This model needs %s, which the model of that name does not. Requests without that will fail."
              .formatted(Wording.some(added)));
    }
    List<String> retyped =
        after.where(column -> !takes(column.type(), before.column(column.name()).type())).names();
    if (!retyped.isEmpty()) {
      return Optional.of(
          "This model takes another type than the model of that name in %s. Requests may fail."
              .formatted(Wording.some(retyped)));
    }
    return before.names().equals(after.names())
        ? Optional.empty()
        : Optional.of(
            "This model has fewer inputs than the model of that name, or another order. Requests that give rows as arrays must change.");
  }

  private static String goal(Model model) {
    return "the %s \"%s\""
        .formatted(
            model.classes().count() == 0 ? "number" : "class", model.signature().label().name());
  }

  private static boolean takes(ColumnType type, ColumnType sent) {
    return type == sent || (type.isNumeric() && sent.isNumeric());
  }
}
