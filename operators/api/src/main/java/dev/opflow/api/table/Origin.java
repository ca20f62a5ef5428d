package dev.opflow.api.table;

/** Where a column came from. */
public sealed interface Origin {
  /** Raw data, known by the column's name: from a reader, or from an operator that mixes rows. */
  record Source() implements Origin {}

  /** One output of a step. */
  record Derived(Derivation derivation, String output) implements Origin {}
}
