package dev.opflow.api.conditions;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Label;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import java.util.Arrays;
import java.util.List;

/** How many of several conditions a row must pass. */
public enum Match {
  @Label("All conditions")
  ALL,
  @Label("Any condition")
  ANY;

  /** Whether each row passes. */
  public boolean[] passing(List<Condition> conditions, Batch rows) {
    boolean[] passes = new boolean[rows.rowCount()];
    Arrays.fill(passes, this == ALL);
    conditions.forEach(condition -> include(passes, condition.passing(rows)));
    return passes;
  }

  /** Changes the first answers to take the further ones into account. */
  public void include(boolean[] passes, boolean[] further) {
    for (int row = 0; row < passes.length; row++) {
      if (this == ALL) {
        passes[row] &= further[row];
      } else {
        passes[row] |= further[row];
      }
    }
  }

  /** Turns each answer round, in place. */
  public static boolean[] opposite(boolean[] passes) {
    for (int row = 0; row < passes.length; row++) {
      passes[row] ^= true;
    }
    return passes;
  }

  /** Throws what is wrong with conditions for tables of this schema, as a problem of a setting. */
  public static void check(String setting, List<Condition> conditions, Schema schema) {
    for (Condition condition : conditions) {
      try {
        boolean[] _ = condition.passing(Batch.empty(List.of(schema.column(condition.column()))));
      } catch (ProblemException problem) {
        throw new ProblemException(setting, problem.getMessage());
      }
    }
  }
}
