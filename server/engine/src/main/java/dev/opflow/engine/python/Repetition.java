package dev.opflow.engine.python;

import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.view.Wording;
import java.util.Collections;
import java.util.Set;

/** Repeats on new rows the steps that a model's rows went through before its pipeline. */
final class Repetition {
  private Repetition() {}

  /**
   * The code for the new rows after those steps that they still lack.
   *
   * @throws NotInPythonException if they have been through too many, or a step cannot be repeated
   */
  static Code of(Frame learned, Frame.Rows fresh) {
    Set<Derivation> done = Frame.derivations(fresh.schema().columns());
    if (!Collections.disjoint(done, learned.pendingDerivations())) {
      throw new NotInPythonException(
          "Its rows have been through steps that the script's pipeline would apply again. Wire the rows from before those steps to it.");
    }
    Set<Derivation> lacking = Frame.derivations(learned.rows().schema().features());
    lacking.removeAll(done);
    Code rows = fresh.variable();
    for (Frame.Applied step : learned.rows().history()) {
      if (lacking.removeAll(step.made())) {
        rows = step.to().apply(rows);
      }
    }
    if (!lacking.isEmpty()) {
      throw new NotInPythonException(
          "The model repeats a step on %s that the script cannot repeat on new rows."
              .formatted(
                  Wording.some(
                      lacking.iterator().next().inputs().stream().map(Column::name).toList())));
    }
    return rows;
  }
}
