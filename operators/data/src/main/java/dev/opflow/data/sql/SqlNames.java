package dev.opflow.data.sql;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import dev.opflow.api.view.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** SQL takes names that differ only in case for the same, while a table tells them apart. */
final class SqlNames {
  private SqlNames() {}

  /** The columns that SQL can name: those that no other matches but for case. */
  static List<Column> usable(Schema schema, Set<String> mentioned, UserSql sql) {
    Map<String, List<Column>> byName = new LinkedHashMap<>();
    for (Column column : schema.columns()) {
      byName.computeIfAbsent(Syntax.fold(column.name()), _ -> new ArrayList<>()).add(column);
    }
    byName.forEach(
        (name, alike) -> {
          if (alike.size() > 1 && mentioned.contains(name)) {
            throw sql.problem(
                "SQL cannot tell the columns %s apart, since it ignores case. Rename one of them first."
                    .formatted(Wording.some(alike.stream().map(Column::name).toList())));
          }
        });
    return byName.values().stream().filter(alike -> alike.size() == 1).map(List::getFirst).toList();
  }

  /** The names of a schema's columns, in lower case. */
  static Set<String> folded(Schema schema) {
    return schema.names().stream().map(Syntax::fold).collect(Collectors.toSet());
  }
}
