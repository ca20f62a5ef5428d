package dev.opflow.api;

import dev.opflow.api.model.Division;

/** An operator that marks each row's part, and says how, so that folds can be drawn alike. */
public interface Splitter<S extends Record> extends Operator<S> {
  /** The rule that these settings follow, in columns of the output table. */
  Division division(S settings);
}
