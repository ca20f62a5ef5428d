package dev.opflow.api.model;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What is known of a model before it is trained.
 *
 * @param features the columns that it reads, with the steps behind them
 */
public record Signature(Task task, Column label, List<Column> features) {
  /**
   * The signature of a learner on tables of this schema.
   *
   * @throws ProblemException if the schema lacks a fitting label, or features
   */
  public static Signature of(Task task, Schema schema) {
    Column label =
        schema
            .find(Role.LABEL)
            .orElseThrow(
                () ->
                    new ProblemException(
                        "No column is marked as the label. Put Set roles before this node, and choose the column to predict there."));
    if (task == Task.NUMBERS && !label.type().isNumeric()) {
      throw new ProblemException(
          "A regressor predicts numbers, but the label \"%s\" is of the type %s. Use a classifier, or choose another label."
              .formatted(label.name(), label.type()));
    }
    List<Column> features = schema.features();
    if (features.isEmpty() && schema.isExact()) {
      throw new ProblemException(
          "There is no column to predict \"%s\" from. Keep at least one feature that was not computed from the label."
              .formatted(label.name()));
    }
    return new Signature(task, label, features);
  }

  /** The raw columns that the model needs. */
  public List<Column> requiredInputs() {
    return new Lineage(features).sources();
  }

  /**
   * The columns behind the features that no fitted step has made: the raw ones, and those that the
   * user computed or renamed. Training may come to use others, so the schema is open.
   */
  public Schema ownColumns() {
    Map<String, Column> byName = new LinkedHashMap<>();
    Stream<Column> behind =
        new Lineage(features).derivations().stream().flatMap(step -> step.inputs().stream());
    Stream.concat(behind, features.stream())
        .filter(Lineage.fitted().negate())
        .forEach(column -> byName.put(column.name(), column));
    return Schema.of(List.copyOf(byName.values())).withPending("");
  }

  /** The planned schema of a table once this model has scored it. */
  public Schema scored(Schema schema) {
    Schema scored = Scoring.retireEarlierPredictions(schema);
    for (Column output : Scoring.outputs(this, List.of())) {
      scored =
          scored.with(
              Column.of(scored.freshName(output.name()), output.type()).withRole(output.role()));
    }
    return task == Task.CLASSES ? scored.withPending(Scoring.PROBABILITY_PREFIX) : scored;
  }
}
