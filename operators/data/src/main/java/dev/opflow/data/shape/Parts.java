package dev.opflow.data.shape;

import dev.opflow.api.Feedback;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the parts of a split apart, and a resampler's rows out of summaries. */
public final class Parts {
  private Parts() {}

  /** The part column, if there is one, and then the other chosen columns, each once. */
  public static List<Column> andThen(Schema schema, List<ColumnName> chosen) {
    return Stream.concat(schema.find(Role.PART).stream(), chosen.stream().map(schema::column))
        .distinct()
        .toList();
  }

  /** The schema of {@link Table#withoutAddedRows}. */
  public static Schema real(Schema schema) {
    return schema.where(column -> column.role() != Role.SAMPLING);
  }

  /** The real rows of a table. The user is told if that undoes a resampling. */
  public static Table real(Table table, Feedback feedback) {
    if (table.schema().find(Role.SAMPLING).isPresent()) {
      feedback.notice(
          "This node works on the real rows, so the balancing before it has no effect. Balance after this node.");
    }
    return table.withoutAddedRows();
  }
}
