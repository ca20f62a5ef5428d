package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.selection.Subject;
import dev.opflow.api.settings.Label;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import java.util.Map;
import java.util.Optional;

/** Which rows of a split table are summarised. */
public enum Rows {
  @Label("Training rows")
  TRAIN,
  @Label("Validation rows")
  VALIDATION,
  @Label("Test rows")
  TEST,
  @Label("All rows")
  ALL;

  /** The part that is asked for; none where all rows are, or where there is no split. */
  private Optional<Part> part(Table table) {
    return this == ALL || !table.isSplit() ? Optional.empty() : Optional.of(Part.valueOf(name()));
  }

  void check(Schema schema) {
    if (schema.isExact()
        && schema.find(Role.PART).isEmpty()
        && (this == VALIDATION || this == TEST)) {
      throw new ProblemException(
          "rows",
          "The table has no split, so it has no %s rows. Put Split before this node."
              .formatted(Part.valueOf(name())));
    }
  }

  /** Those of the input's real rows. A notice tells if the default leaves some out. */
  Table of(Table input, Feedback feedback) {
    Table rows = part(input).map(input::part).orElseGet(input::withoutAddedRows);
    if (this == TRAIN && input.isSplit()) {
      feedback.notice(
          "The figures cover the %s, so that the test rows sway no decision."
              .formatted(Wording.count(rows.rowCount(), "training row")),
          new Suggestion("Use all rows", Map.of("rows", "all")));
    }
    return rows;
  }

  Subject subject(Table input) {
    return part(input)
        .map(part -> Subject.input(input.schema(), part))
        .orElseGet(() -> Subject.input(input.schema()));
  }
}
