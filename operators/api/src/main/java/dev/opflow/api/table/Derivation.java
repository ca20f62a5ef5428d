package dev.opflow.api.table;

import dev.opflow.api.plain.Fingerprint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One application of a step to columns.
 *
 * @param id a fingerprint of the step and of how its inputs were made
 * @param learned whether the step was fitted on training rows
 */
public record Derivation(String id, Step step, List<Column> inputs, boolean learned) {
  /** The application of a step to these columns. */
  public static Derivation of(Step step, List<Column> inputs, boolean learned) {
    String id = Fingerprint.of(step, inputs.stream().map(Column::identity).toList());
    return new Derivation(id, step, List.copyOf(inputs), learned);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Derivation that && id.equals(that.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return step.getClass().getSimpleName() + inputs.stream().map(Column::name).toList();
  }
}
