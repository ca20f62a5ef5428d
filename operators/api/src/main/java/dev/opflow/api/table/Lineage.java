package dev.opflow.api.table;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything behind some columns. */
public final class Lineage {
  private final Map<String, Column> sources = new LinkedHashMap<>();
  private final Set<Derivation> derivations = new LinkedHashSet<>();

  /** Follows these columns back to raw data. */
  public Lineage(List<Column> columns) {
    columns.forEach(this::follow);
  }

  /**
   * Tells whether a column, or any that it was computed from, passes a test. It remembers the steps
   * that it has followed, so one thread should ask it about all columns.
   */
  public static Predicate<Column> anyBehind(Predicate<Column> test) {
    Map<Derivation, Boolean> known = new HashMap<>();
    return column -> anyBehind(column, test, known);
  }

  /** As {@link #anyBehind}: whether a fitted step has had a part in a column. */
  public static Predicate<Column> fitted() {
    return anyBehind(
        column -> column.origin() instanceof Origin.Derived(Derivation made, _) && made.learned());
  }

  /** The raw columns, each once. */
  public List<Column> sources() {
    return List.copyOf(sources.values());
  }

  /** The names of the raw columns and of all that those were made from, sorted. */
  public List<String> ancestry() {
    return ancestors().distinct().sorted().toList();
  }

  /** The applications of steps, each after those that it needs. */
  public List<Derivation> derivations() {
    return List.copyOf(derivations);
  }

  /**
   * Tells whether raw data of a column went into these, or the other way round. Two summaries of
   * one column, such as two columns of a pivot, do not overlap.
   */
  Predicate<Column> overlapping() {
    Set<String> ancestors = ancestors().collect(Collectors.toSet());
    return anyBehind(
        column ->
            column.origin() instanceof Origin.Source(List<String> madeFrom, _)
                && (ancestors.contains(column.name())
                    || madeFrom.stream().anyMatch(sources::containsKey)));
  }

  private static boolean anyBehind(
      Column column, Predicate<Column> test, Map<Derivation, Boolean> known) {
    if (test.test(column)) {
      return true;
    }
    if (!(column.origin() instanceof Origin.Derived(Derivation made, _))) {
      return false;
    }
    Boolean passes = known.get(made);
    if (passes == null) {
      passes = made.inputs().stream().anyMatch(input -> anyBehind(input, test, known));
      known.put(made, passes);
    }
    return passes;
  }

  private Stream<String> ancestors() {
    return sources.values().stream()
        .flatMap(
            source ->
                Stream.concat(
                    Stream.of(source.name()),
                    ((Origin.Source) source.origin()).madeFrom().stream()));
  }

  private void follow(Column column) {
    switch (column.origin()) {
      case Origin.Source _ -> sources.putIfAbsent(column.name(), column);
      case Origin.Derived(Derivation derivation, _) -> {
        if (!derivations.contains(derivation)) {
          derivation.inputs().forEach(this::follow);
          derivations.add(derivation);
        }
      }
    }
  }
}
