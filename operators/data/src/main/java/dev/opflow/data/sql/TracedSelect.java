package dev.opflow.data.sql;

import dev.opflow.data.sql.Trace.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Traces one item after SELECT, which may give several columns. */
final class TracedSelect {
  private static final Set<String> SPREADING_FUNCTIONS = Set.of("unnest", "unlist");

  private final Syntax item;
  private final TracedFrom from;

  /** The stars for each of whose columns the item is repeated. DuckDB demands that they agree. */
  private final List<Syntax> stars = new ArrayList<>();

  /** What each of the item's columns reads, besides its own column of the stars. */
  private final List<Trace> shared = new ArrayList<>();

  private TracedSelect(Syntax item, TracedFrom from) {
    this.item = item;
    this.from = from;
    collect(item);
  }

  /** The columns of a whole list, in which an item may use the aliases before it. */
  static TracedTable of(Syntax items, TracedFrom from) {
    TracedTable aliases = new TracedTable(List.of());
    TracedFrom visible = from.seeing(aliases);
    TracedTable table = new TracedTable(List.of());
    for (Syntax item : items.children().toList()) {
      List<Trace> columns = new TracedSelect(item, visible).columns();
      columns.forEach(table::add);
      if (item.has("alias")) {
        columns.forEach(aliases::add);
      }
    }
    return table;
  }

  private void collect(Syntax piece) {
    if (piece.is("star")) {
      stars.add(piece);
    } else if (piece.word("type").equals("operator_unpack") || piece.has("subquery")) {
      shared.addAll(from.readBy(piece));
    } else {
      from.readDirectlyBy(piece).forEach(shared::add);
      piece.children().forEach(this::collect);
    }
  }

  private List<Trace> columns() {
    if (stars.isEmpty()) {
      return List.of(single());
    }
    Syntax star = stars.getFirst();
    List<Trace> picked = TracedStar.of(star, from);
    if (item.is("star") && !item.has("alias")) {
      return picked;
    }
    List<Trace> common = List.of(Trace.many(shared));
    Stream<Trace> repeated = picked.stream().map(column -> repeatedFor(column, common));
    boolean dropsSome = star.word("columns").equals("false"); // As with * LIKE 'a%'.
    return dropsSome
        ? Stream.concat(Stream.of(Trace.many(List.of())), repeated).toList()
        : repeated.toList();
  }

  private Trace single() {
    String name = item.text("alias");
    if (spreads()) {
      return new Trace(Kind.MANY, name, shared);
    } else if (name.isEmpty() && item.is("column_ref")) {
      return Trace.named(nameOfReference(), shared);
    }
    return new Trace(name.isEmpty() ? Kind.UNNAMED : Kind.NAMED, name, shared);
  }

  /** A column keeps its own case, which matters to a pattern in COLUMNS(…). */
  private String nameOfReference() {
    return shared.stream()
        .filter(column -> column.key().equals(item.columnName()))
        .map(Trace::name)
        .findFirst()
        .orElse(item.texts("column_names").getLast());
  }

  private Trace repeatedFor(Trace column, List<Trace> common) {
    Trace repeated =
        new Trace(
            column.isMany() || spreads() ? Kind.MANY : Kind.UNNAMED,
            item.has("alias") ? item.text("alias") : column.name(),
            common);
    repeated.addSources(List.of(column));
    return repeated;
  }

  /** Unnesting a struct gives a column for each of its fields. */
  private boolean spreads() {
    return SPREADING_FUNCTIONS.contains(item.word("function_name"));
  }
}
