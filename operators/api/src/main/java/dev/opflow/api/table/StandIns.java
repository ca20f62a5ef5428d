package dev.opflow.api.table;

import dev.opflow.api.ProblemException;
import dev.opflow.api.view.Wording;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Follows the columns of a {@link Replay} back, until a table has one to stand for each. */
final class StandIns {
  private final Schema available;
  private final Set<Derivation> ownSteps;
  private final Schema ownSources;
  private final Set<Derivation> visited = new HashSet<>();
  private final Map<Column, Column> found = new HashMap<>();
  private final Set<String> absent = new LinkedHashSet<>();

  private StandIns(Schema available, Lineage wanted) {
    this.available = available;
    this.ownSteps = Set.copyOf(wanted.derivations());
    this.ownSources = Schema.of(wanted.sources());
  }

  /**
   * The table's column for each of the wanted ones, or of those behind them, that it can supply.
   *
   * @throws ProblemException if raw columns are absent, or were already changed in another way
   */
  static Map<Column, Column> find(Schema available, List<Column> wanted) {
    StandIns search = new StandIns(available, new Lineage(wanted));
    wanted.forEach(search::locate);
    if (!search.absent.isEmpty()) {
      throw new ProblemException(
          "The model needs the column%s %s, which the table does not have."
              .formatted(
                  search.absent.size() == 1 ? "" : "s", Wording.some(List.copyOf(search.absent))));
    }
    return search.found;
  }

  private void locate(Column column) {
    Optional<Column> same = available.findMadeLike(column);
    if (same.isPresent()) {
      found.put(column, same.get());
    } else if (column.origin() instanceof Origin.Derived(Derivation derivation, _)) {
      if (visited.add(derivation)) {
        derivation.inputs().forEach(this::locate);
      }
    } else if (!available.isPending(column.name())) {
      namesake(column.name())
          .ifPresentOrElse(
              other -> found.put(column, asRaw(other)), () -> absent.add(column.name()));
    }
  }

  /** Exports change the case of names. A column that is wanted itself stands in for no other. */
  private Optional<Column> namesake(String name) {
    return available
        .findInAnyCase(name)
        .filter(other -> other.name().equals(name) || !ownSources.has(other.name()));
  }

  /** A column that was merely tidied up passes for raw. One that was scaled, say, does not. */
  private Column asRaw(Column column) {
    if (column.derivations().stream().anyMatch(step -> step.learned() || ownSteps.contains(step))) {
      throw new ProblemException(
          ("The column \"%s\" was already prepared, but not as the model prepares it."
                  + " Give the model the raw rows: it repeats its own preparation.")
              .formatted(column.name()));
    }
    return column;
  }
}
