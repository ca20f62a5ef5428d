package dev.opflow.api.python;

import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Schema;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The steps that a learner's {@code Pipeline} starts with.
 *
 * @param rows the variable of the table before them
 * @param schema its columns, of which the pipeline takes the features
 * @param columnsMayDiffer as {@link PythonNode#columnsMayDiffer}, for that table
 * @param wrapper what resamplers put the learner's estimator into
 */
public record PythonPipeline(
    Code rows,
    Schema schema,
    boolean columnsMayDiffer,
    List<Stage> stages,
    UnaryOperator<Call> wrapper) {
  /** Whether some features were made by a fitted step that is not in the pipeline. */
  public boolean hasFittedStepsBefore() {
    return schema.features().stream().anyMatch(Lineage.fitted());
  }

  /** One named step of a {@code Pipeline}. */
  public record Stage(String name, Call estimator) {}
}
