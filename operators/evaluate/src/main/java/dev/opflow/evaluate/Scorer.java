package dev.opflow.evaluate;

import dev.opflow.api.table.Table;

/** Scores one kind of prediction, and tells the user of every figure that needs a caveat. */
interface Scorer {
  /** The one figure that stands for the others. */
  Measure headline();

  /** Scores rows that all have an actual and a predicted value. There may be none. */
  Scores score(Scope scope, Table rows);
}
