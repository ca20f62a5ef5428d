package dev.opflow.api.python;

import dev.opflow.api.model.Task;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A fitted estimator in a script, with what it takes to fit it again.
 *
 * @param features the variable with the names of the columns that it takes
 */
public record PythonModel(
    Code variable,
    Task task,
    Column label,
    Code features,
    PythonPipeline pipeline,
    boolean labelHasGaps,
    Optional<Weights> weights,
    boolean isFinal) {
  /** The keyword by which {@code fit} takes row weights, and their code for any rows. */
  public record Weights(String keyword, UnaryOperator<Code> of) {}

  /** Another estimator that is fitted like this one. */
  public PythonModel withVariable(Code other) {
    return new PythonModel(other, task, label, features, pipeline, labelHasGaps, weights, isFinal);
  }

  /** This model as the result of a search, which fitting it again would not repeat. */
  public PythonModel asFinal() {
    return new PythonModel(variable, task, label, features, pipeline, labelHasGaps, weights, true);
  }

  /** The rows with a label in one part or, without a split, all that have one. */
  public Code rowsIn(Part part) {
    return rowsWhere("==", part);
  }

  /** The rows with a label that are not for the test. */
  public Code rowsBeforeTest() {
    return rowsWhere("!=", Part.TEST);
  }

  /** A call with the features and the labels of some rows as its next two arguments. */
  public Call on(Code rows, String function, Object... first) {
    Stream<Code> data =
        Stream.of(Code.of("%s[%s]", rows, features), Code.of("%s[%s]", rows, label));
    return Call.of(function, Stream.concat(Stream.of(first), data).toArray());
  }

  /** Fits the estimator on some rows. */
  public Call fit(Code rows) {
    Call fit = on(rows, variable + ".fit");
    return weights.map(given -> fit.with(given.keyword(), given.of().apply(rows))).orElse(fit);
  }

  private Code rowsWhere(String comparison, Part part) {
    Code rows = pipeline.rows();
    Code chosen =
        pipeline
            .schema()
            .find(Role.PART)
            .map(
                mark ->
                    Code.of("%s[%s[%s] " + comparison + " %s]", rows, rows, mark, part.toString()))
            .orElse(rows);
    return labelHasGaps ? Code.of("%s.dropna(subset=%s)", chosen, label) : chosen;
  }
}
