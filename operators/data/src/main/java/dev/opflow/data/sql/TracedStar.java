package dev.opflow.data.sql;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.data.duck.DuckException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The columns that a star or COLUMNS(…) stands for. */
final class TracedStar {
  private final Syntax star;
  private final TracedFrom from;
  private final TracedTable offered;

  private TracedStar(Syntax star, TracedFrom from) {
    this.star = star;
    this.from = from;
    this.offered = star.has("relation_name") ? qualified(star, from.scope()) : from.table();
  }

  static List<Trace> of(Syntax star, TracedFrom from) {
    TracedStar traced = new TracedStar(star, from);
    return star.has("expr") ? traced.chosen() : traced.edited();
  }

  /** Before the star stands the name of a table, or of a struct. */
  private static TracedTable qualified(Syntax star, TracedScope scope) {
    String name = star.word("relation_name");
    List<TracedTable> tables = scope.aliased(name);
    return tables.isEmpty()
        ? new TracedTable(List.of(Trace.many(scope.find(List.of(name)))))
        : tables.getLast();
  }

  /** The columns that a pattern, a list or a lambda chooses. Any unnamed one may be among them. */
  private List<Trace> chosen() {
    List<String> names =
        offered.columns().stream()
            .filter(Trace::isNamed)
            .map(column -> offered.named(column.key()).getFirst().name())
            .distinct()
            .toList();
    Stream<Trace> unsure =
        names.size() == offered.columns().size()
            ? Stream.empty()
            : Stream.of(Trace.many(offered.unnamed()));
    try {
      Stream<Trace> chosen =
          chosenAmong(names).stream().flatMap(name -> offered.named(Syntax.fold(name)).stream());
      return Stream.concat(unsure, chosen).toList();
    } catch (DuckException _) {
      // The choice rests on names that DuckDB makes up, or on those of the joined tables.
      return List.of(Trace.many(offered.columns()));
    }
  }

  private List<String> chosenAmong(List<String> names) {
    String query =
        "SELECT COLUMNS(%s) FROM %s".formatted(star.at("expr").asSql(), BoundQuery.INPUT);
    Schema table = Schema.of(names.stream().map(name -> Column.of(name, ColumnType.TEXT)).toList());
    return BoundQuery.describe(
            new UserSql(SqlQuery.SETTING, query), Map.of(BoundQuery.INPUT, table))
        .names();
  }

  /** The columns after EXCLUDE, REPLACE and RENAME. */
  private List<Trace> edited() {
    List<Trace> replacements =
        star.at("replace_list")
            .children()
            .map(entry -> Trace.named(entry.text("key"), from.readBy(entry)))
            .toList();
    Map<Trace, Trace> changed = renamed();
    replacements.forEach(one -> offered.named(one.key()).forEach(old -> changed.put(old, one)));
    Set<Trace> excluded = excluded();
    Stream<Trace> columns =
        offered.columns().stream()
            .filter(column -> !excluded.contains(column))
            .map(column -> changed.getOrDefault(column, column));
    boolean mayHitUnnamed =
        !offered.unnamed().isEmpty()
            && Stream.of("exclude_list", "qualified_exclude_list", "replace_list")
                .anyMatch(star::has);
    return mayHitUnnamed
        ? Stream.concat(Stream.of(Trace.many(replacements)), columns).toList()
        : columns.toList();
  }

  private Set<Trace> excluded() {
    Set<Trace> excluded = new HashSet<>();
    star.words("exclude_list").forEach(name -> excluded.addAll(offered.named(name)));
    star.at("qualified_exclude_list").children().forEach(name -> excluded.addAll(meant(name)));
    return excluded;
  }

  private Map<Trace, Trace> renamed() {
    Map<Trace, Trace> renamed = new HashMap<>();
    for (Syntax entry : star.at("rename_list").children().toList()) {
      for (Trace column : meant(entry.at("key"))) {
        renamed.put(column, Trace.named(entry.text("value"), List.of(column)));
      }
    }
    return renamed;
  }

  /** The columns of a name that may have its table's before it. */
  private List<Trace> meant(Syntax name) {
    List<TracedTable> tables =
        name.has("table") ? from.scope().aliased(name.word("table")) : List.of(offered);
    return tables.stream().flatMap(table -> table.named(name.word("column")).stream()).toList();
  }
}
