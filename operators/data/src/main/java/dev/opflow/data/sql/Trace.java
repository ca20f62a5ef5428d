package dev.opflow.data.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A column somewhere in a query, with the columns from which its cells are computed. */
final class Trace {
  /** How much the query's text tells of a column. */
  enum Kind {
    INPUT,
    NAMED,
    /** DuckDB makes up its name, so ours is empty or a guess. */
    UNNAMED,
    /** It stands for any number of columns, so no place from here on is known. */
    MANY
  }

  private final Kind kind;
  private final String name;
  private final List<Trace> sources;

  Trace(Kind kind, String name, List<Trace> sources) {
    this.kind = kind;
    this.name = name;
    this.sources = new ArrayList<>(sources);
  }

  static Trace named(String name, List<Trace> sources) {
    return new Trace(Kind.NAMED, name, sources);
  }

  static Trace many(List<Trace> sources) {
    return new Trace(Kind.MANY, "", sources);
  }

  String name() {
    return name;
  }

  /** The name as SQL compares it. */
  String key() {
    return Syntax.fold(name);
  }

  boolean isNamed() {
    return kind == Kind.INPUT || kind == Kind.NAMED;
  }

  boolean isMany() {
    return kind == Kind.MANY;
  }

  /** A column in the same place and of the same name, which can be given further sources. */
  Trace copy() {
    return new Trace(isNamed() ? Kind.NAMED : kind, name, List.of(this));
  }

  void addSources(List<Trace> more) {
    sources.addAll(more);
  }

  /** The input columns behind this one, in lower case. A recursive query's traces form circles. */
  Set<String> inputNames() {
    Set<String> names = new TreeSet<>();
    Set<Trace> seen = new HashSet<>();
    Deque<Trace> open = new ArrayDeque<>(List.of(this));
    while (!open.isEmpty()) {
      Trace trace = open.pop();
      if (seen.add(trace)) {
        open.addAll(trace.sources);
        if (trace.kind == Kind.INPUT) {
          names.add(trace.key());
        }
      }
    }
    return names;
  }
}
