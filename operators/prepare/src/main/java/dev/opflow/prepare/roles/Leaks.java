package dev.opflow.prepare.roles;

import dev.opflow.api.Feedback;
import dev.opflow.api.Suggestion;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells the user of columns that would give the label away. */
final class Leaks {
  /** The label and the columns behind it are each searched for operands, up to so many. */
  private static final int MAX_SECRETS = 4;

  private Leaks() {}

  static void noticeLeftOut(Schema schema, ColumnName label, Feedback feedback) {
    List<String> leftOut = leftOut(schema);
    if (!leftOut.isEmpty()) {
      feedback.notice(
          "Nothing learns from %s: what is computed from the same raw data as the label \"%s\" would give it away."
              .formatted(Wording.some(leftOut), label));
    }
  }

  /** What gives away a column that the label was computed from, gives the label away too. */
  static void noticeOperands(SetRoles.Settings settings, Table table, Feedback feedback) {
    Schema schema = table.schema();
    List<String> operands =
        Stream.concat(Stream.of(settings.label().name()), leftOut(schema).stream())
            .limit(MAX_SECRETS)
            .flatMap(secret -> Operands.inTraining(table, schema.column(secret)).stream())
            .distinct()
            .toList();
    if (operands.isEmpty() || operands.size() == schema.features().size()) {
      return;
    }
    List<String> ignore =
        Stream.concat(settings.ignore().stream().map(ColumnName::name), operands.stream()).toList();
    feedback.notice(
        "Plain arithmetic on %s gives \"%s\" away. What is only known together with the label cannot help to predict it, and makes the scores too good to be true."
            .formatted(Wording.some(operands), settings.label()),
        new Suggestion(
            operands.size() == 1 ? "Ignore it" : "Ignore them", Map.of("ignore", ignore)));
  }

  /** The columns in the role of a feature that share raw data with the label. */
  static List<String> leftOut(Schema schema) {
    Schema features = Schema.of(schema.features());
    return schema
        .where(column -> column.role() == Role.FEATURE && !features.has(column.name()))
        .names();
  }
}
