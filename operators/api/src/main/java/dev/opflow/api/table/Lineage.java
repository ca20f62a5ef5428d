package dev.opflow.api.table;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

  /** The applications of steps, each after those that it needs. */
  public List<Derivation> derivations() {
    return List.copyOf(derivations);
  }

  private void follow(Column column) {
    switch (column.origin()) {
      case Origin.Source() -> sources.putIfAbsent(column.name(), column);
      case Origin.Derived(Derivation derivation, _) -> {
        if (!derivations.contains(derivation)) {
          derivation.inputs().forEach(this::follow);
          derivations.add(derivation);
        }
      }
    }
  }
}
