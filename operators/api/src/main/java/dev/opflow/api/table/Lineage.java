package dev.opflow.api.table;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Everything behind some columns. */
public final class Lineage {
  private final Map<String, Column> sources = new LinkedHashMap<>();
  private final Set<Derivation> derivations = new LinkedHashSet<>();

  /** Follows these columns back to raw data. */
  public Lineage(List<Column> columns) {
    columns.forEach(this::follow);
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
   * Whether raw data of either went into the other. Two summaries of one column, such as two
   * columns of a pivot, do not overlap.
   */
  boolean overlaps(Lineage other) {
    return holdsAncestorOf(other) || other.holdsAncestorOf(this);
  }

  private boolean holdsAncestorOf(Lineage other) {
    return other.ancestors().anyMatch(sources::containsKey);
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
