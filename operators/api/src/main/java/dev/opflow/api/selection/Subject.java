package dev.opflow.api.selection;

import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Sampling;
import dev.opflow.api.table.Schema;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows that a view draws.
 *
 * @param output whether they are on the node's first table output, and not on its first table input
 * @param conditions what those rows have in common, such as their part
 */
public record Subject(boolean output, List<Condition> conditions) {
  /** Every row of the node's first table input. */
  public static final Subject INPUT = new Subject(false, List.of());

  /** The real rows of the node's first table input, which has that schema. */
  public static Subject input(Schema schema) {
    return schema
        .samplingMarks()
        .map(
            marks ->
                INPUT.where(
                    Condition.of(marks.name(), Comparison.NOT_EQUALS, Sampling.ADDED.toString())))
        .orElse(INPUT);
  }

  /** The real rows of one part of that input. Without a split, these are all its real rows. */
  public static Subject input(Schema schema, Part part) {
    Subject real = input(schema);
    return schema
        .find(Role.PART)
        .map(parts -> real.where(Condition.of(parts.name(), Comparison.EQUALS, part.toString())))
        .orElse(real);
  }

  /** The same rows, but of the node's first table output. */
  public Subject onOutput() {
    return new Subject(true, conditions);
  }

  /** Only those of the rows that pass a further condition. */
  public Subject where(Condition condition) {
    return new Subject(output, Stream.concat(conditions.stream(), Stream.of(condition)).toList());
  }
}
