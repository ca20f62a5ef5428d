package dev.opflow.data.sql;

import dev.opflow.api.table.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns of a table within a query. Where the text leaves a choice, all candidates count. */
final class TracedTable {
  private final List<Trace> columns = new ArrayList<>();
  private final Map<String, List<Trace>> byName = new HashMap<>();
  private final List<Trace> unnamed = new ArrayList<>();

  /** How many of the first columns are sure of their places. */
  private int placed;

  TracedTable(List<Trace> columns) {
    columns.forEach(this::add);
  }

  static TracedTable of(Schema input) {
    return new TracedTable(
        input.names().stream().map(name -> new Trace(Trace.Kind.INPUT, name, List.of())).toList());
  }

  void add(Trace column) {
    if (placed == columns.size() && !column.isMany()) {
      placed++;
    }
    columns.add(column);
    byName.computeIfAbsent(column.key(), _ -> new ArrayList<>()).add(column);
    if (!column.isNamed()) {
      unnamed.add(column);
    }
  }

  List<Trace> columns() {
    return columns;
  }

  /** The columns of a name in lower case. */
  List<Trace> named(String key) {
    return byName.getOrDefault(key, List.of());
  }

  List<Trace> unnamed() {
    return unnamed;
  }

  /** What a name stands for, given that the table has it. */
  List<Trace> find(String key) {
    return byName.getOrDefault(key, unnamed);
  }

  /** What may stand in a place, counted from 0. */
  List<Trace> at(int place) {
    return place < placed ? List.of(columns.get(place)) : columns.subList(placed, columns.size());
  }

  /** Whether these are just that many columns, each in its place. */
  boolean hasPlaces(int count) {
    return placed == count && columns.size() == count;
  }

  /** The table under a list of column names, which may be shorter than it is wide. */
  TracedTable renamed(List<String> names) {
    if (names.isEmpty()) {
      return this;
    }
    TracedTable renamed = new TracedTable(List.of());
    for (int place = 0; place < names.size(); place++) {
      renamed.add(Trace.named(names.get(place), at(place)));
    }
    columns.subList(Math.min(names.size(), placed), columns.size()).forEach(renamed::add);
    return renamed;
  }

  /** A query's columns as a table's, in which DuckDB numbers repeated names. */
  TracedTable withDistinctNames() {
    TracedTable distinct = new TracedTable(List.of());
    for (Trace column : columns) {
      String name = column.name();
      for (int number = 1; column.isNamed() && distinct.has(name); number++) {
        name = column.name() + "_" + number;
      }
      distinct.add(
          name.equals(column.name())
              ? column
              : new Trace(Trace.Kind.UNNAMED, name, List.of(column)));
    }
    return distinct;
  }

  /** The same columns, to which {@link #stack} or {@link #stackByName} can add. */
  TracedTable copy() {
    return new TracedTable(columns.stream().map(Trace::copy).toList());
  }

  /** Puts another table's rows below these, column by column. */
  void stack(TracedTable lower) {
    for (int place = 0; place < placed; place++) {
      columns.get(place).addSources(lower.at(place));
    }
    List<Trace> rest = List.of(Trace.many(lower.withoutFirst(placed)));
    withoutFirst(placed).forEach(column -> column.addSources(rest));
  }

  /** Puts another table's rows below these, with columns of one name under each other. */
  void stackByName(TracedTable lower) {
    List<Trace> ofAnyName =
        List.of(Trace.many(lower.unnamed.stream().filter(Trace::isMany).toList()));
    columns.forEach(column -> column.addSources(ofAnyName));
    for (Trace column : lower.columns) {
      if (!column.name().isEmpty()) {
        find(column.key()).forEach(upper -> upper.addSources(List.of(column)));
      }
      if (!column.isNamed() || !has(column.name())) {
        add(column.copy());
      }
    }
  }

  /** All columns that may stand after that many others. */
  private List<Trace> withoutFirst(int count) {
    return columns.subList(Math.min(count, placed), columns.size());
  }

  private boolean has(String name) {
    return byName.containsKey(Syntax.fold(name));
  }
}
