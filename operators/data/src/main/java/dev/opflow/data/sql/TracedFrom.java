package dev.opflow.data.sql;

import static java.util.Objects.requireNonNull;

import dev.opflow.data.sql.TracedScope.Aliased;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What stands after FROM.
 *
 * @param table the columns that a star gives
 * @param sides the columns that {@code #1}, {@code #2} and so on count
 * @param scope the names that the query can use
 */
record TracedFrom(TracedTable table, TracedTable sides, TracedScope scope) {
  static TracedFrom of(Syntax from, TracedScope outer) {
    if (from.is("join")) {
      TracedFrom left = of(from.at("left"), outer);
      return left.joined(of(from.at("right"), left.scope), from);
    }
    TracedTable table = tableOf(from, outer).renamed(from.texts("column_name_alias"));
    String alias = from.word(from.has("alias") ? "alias" : "table_name");
    return new TracedFrom(table, table, outer.seeing(List.of(new Aliased(alias, table))));
  }

  private static TracedTable tableOf(Syntax from, TracedScope outer) {
    return switch (from.word("type")) {
      case "empty" -> new TracedTable(List.of());
      case "base_table" -> requireNonNull(outer.tables().get(from.word("table_name")));
      case "subquery" -> TracedQuery.of(from.at("subquery").at("node"), outer).withDistinctNames();
      case "pivot" -> of(from.at("source"), outer).pivoted(from);
      default -> {
        TracedTable none = new TracedTable(List.of());
        yield new TracedTable(List.of(Trace.many(new TracedFrom(none, none, outer).readBy(from))));
      }
    };
  }

  /** All that an expression, or any other piece of this query, reads. */
  List<Trace> readBy(Syntax piece) {
    return reads(piece).toList();
  }

  /** The same names, and those that the query itself gives. */
  TracedFrom seeing(TracedTable aliases) {
    return new TracedFrom(table, sides, scope.seeing(List.of(new Aliased("", aliases))));
  }

  /** What a piece reads by itself, without the pieces within it. */
  Stream<Trace> readDirectlyBy(Syntax piece) {
    if (piece.is("positional_reference")) {
      return sides.at(Integer.parseInt(piece.word("index")) - 1).stream();
    }
    List<String> path = piece.columnPath();
    return path.isEmpty() ? Stream.empty() : scope.find(path).stream();
  }

  private Stream<Trace> reads(Syntax piece) {
    if (piece.is("star")) {
      return TracedStar.of(piece, this).stream();
    } else if (piece.word("subquery_type").equals("exists")) {
      return mentionedIn(piece);
    } else if (piece.word("type").endsWith("_node")) {
      return Stream.concat(mentionedIn(piece), TracedQuery.of(piece, scope).columns().stream());
    }
    return Stream.concat(readDirectlyBy(piece), piece.children().flatMap(this::reads));
  }

  /** A query within an expression makes a cell of its rows, so its conditions count too. */
  private Stream<Trace> mentionedIn(Syntax query) {
    return query.mentionedNames().stream().flatMap(scope::anyNamed);
  }

  private TracedFrom joined(TracedFrom right, Syntax join) {
    if (Set.of("semi", "anti").contains(join.word("join_type"))) {
      return this;
    }
    boolean isNatural = join.word("ref_type").equals("natural");
    Set<String> shared =
        (isNatural ? table.columns().stream().map(Trace::key) : join.words("using_columns"))
            .collect(Collectors.toSet());
    List<Trace> columns = new ArrayList<>();
    for (Trace column : table.columns()) {
      columns.add(shared.contains(column.key()) ? right.mergedWith(column) : column);
    }
    if (!shared.isEmpty() && !(table.unnamed().isEmpty() && right.table.unnamed().isEmpty())) {
      columns.add(Trace.many(List.of()));
    }
    right.table.columns().stream()
        .filter(column -> !(column.isNamed() && shared.contains(column.key())))
        .forEach(columns::add);
    List<Trace> both =
        Stream.concat(sides.columns().stream(), right.sides.columns().stream()).toList();
    return new TracedFrom(new TracedTable(columns), new TracedTable(both), right.scope);
  }

  private Trace mergedWith(Trace left) {
    Trace merged = left.copy();
    merged.addSources(table.named(left.key()));
    return merged;
  }

  /** The text does not tell which of the source's columns stay, or where. */
  private TracedTable pivoted(Syntax pivot) {
    List<Trace> cells =
        Stream.of("pivots", "aggregates").map(pivot::at).flatMap(this::reads).toList();
    List<String> valueNames = pivot.texts("unpivot_names");
    List<Trace> columns = new ArrayList<>();
    columns.add(Trace.many(valueNames.isEmpty() ? cells : List.of()));
    columns.addAll(table.columns());
    valueNames.forEach(name -> columns.add(Trace.named(name, cells)));
    return new TracedTable(columns);
  }
}
