package dev.opflow.api.table;

import dev.opflow.api.plain.IfAbsent;
import java.util.List;

/** Where a column came from. */
public sealed interface Origin {
  /**
   * Raw data, known by the column's name: from a reader, or from an operator that mixes rows.
   *
   * @param madeFrom the earlier raw columns that such an operator made it from, which no model can
   *     repeat, but which it may give away
   * @param missing the texts that its reader was told to take as missing; see {@link MissingMarks}
   */
  record Source(List<String> madeFrom, @IfAbsent("[]") List<String> missing) implements Origin {}

  /** One output of a step. */
  record Derived(Derivation derivation, String output) implements Origin {}
}
