package dev.opflow.api.model;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The rawest columns of a table from which a model's features can be made. */
record Roots(Table table, List<Column> columns) {
  /**
   * The roots with the fewest steps behind them; of equally raw ones, those of the latest stage.
   */
  static Optional<Roots> rawest(List<Column> features, List<Table> stages) {
    return stages.reversed().stream()
        .flatMap(stage -> in(stage, features).stream())
        .min(
            Comparator.comparingLong((Roots roots) -> roots.steps(Derivation::learned))
                .thenComparingLong(roots -> roots.steps(_ -> true)));
  }

  private static Optional<Roots> in(Table table, List<Column> features) {
    return new Search(table.schema(), new HashMap<>())
        .behind(features)
        .map(found -> new Roots(table, table.schema().where(found::contains).columns()));
  }

  private long steps(Predicate<Derivation> counts) {
    return new Lineage(columns).derivations().stream().filter(counts).count();
  }

  /** Follows each column back as far as the table has what it was made from. */
  private record Search(Schema present, Map<Derivation, Optional<Set<Column>>> behindSteps) {
    Optional<Set<Column>> behind(List<Column> columns) {
      Set<Column> all = new HashSet<>();
      for (Column column : columns) {
        Optional<Set<Column>> found =
            behindStepOf(column).or(() -> present.findMadeLike(column).map(Set::of));
        if (found.isEmpty()) {
          return found;
        }
        all.addAll(found.get());
      }
      return Optional.of(all);
    }

    private Optional<Set<Column>> behindStepOf(Column column) {
      if (!(column.origin() instanceof Origin.Derived(Derivation step, _))) {
        return Optional.empty();
      }
      if (!behindSteps.containsKey(step)) {
        behindSteps.put(step, behind(step.inputs()));
      }
      return requireNonNull(behindSteps.get(step));
    }
  }
}
