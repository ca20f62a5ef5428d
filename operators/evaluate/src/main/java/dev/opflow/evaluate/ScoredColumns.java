package dev.opflow.evaluate;

import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Scoring;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.evaluate.explore.group.Pieces;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The two columns that are compared. */
record ScoredColumns(Column actual, Column predicted) {
  private static final String USUAL_NAME = "prediction";

  /** Whether only the data can tell if there is a column of predictions. */
  static boolean awaitRun(Optional<ColumnName> statedPredicted, Schema schema) {
    return predicted(statedPredicted, schema).isEmpty() && schema.isPending(USUAL_NAME);
  }

  static ScoredColumns find(
      Optional<ColumnName> statedActual, Optional<ColumnName> statedPredicted, Schema schema) {
    Column predicted =
        predicted(statedPredicted, schema)
            .orElseThrow(
                () ->
                    new ProblemException(
                        "predicted",
                        "The table has no predictions. Wire a learner to this node, or choose the column that holds them."));
    Column actual =
        statedActual
            .map(schema::column)
            .or(() -> schema.find(Role.LABEL))
            .orElseThrow(
                () ->
                    new ProblemException(
                        "actual",
                        "No column is marked as the label. Choose the column of true values."));
    if (actual.name().equals(predicted.name())) {
      throw new ProblemException(
          "predicted",
          "The column \"%s\" would be compared with itself. Choose two different columns."
              .formatted(actual.name()));
    }
    ScoredColumns columns = new ScoredColumns(actual, predicted);
    if (columns.task() == Task.NUMBERS
        && !(actual.type().isNumeric() && predicted.type().isNumeric())) {
      Column other = actual.type().isNumeric() ? predicted : actual;
      throw new ProblemException(
          actual.type().isNumeric() ? "predicted" : "actual",
          "The model predicts numbers, but \"%s\" is of the type %s. Convert it, or choose another column."
              .formatted(other.name(), other.type()));
    }
    return columns;
  }

  /**
   * The label and the latest predictions, for an operator that has no settings for them.
   *
   * @param table what a message calls the table
   */
  static ScoredColumns latest(Schema schema, String table) {
    if (predicted(Optional.empty(), schema).isEmpty()) {
      throw new ProblemException(
          "%s has no predictions. Wire the table of a learner, or of Predict.".formatted(table));
    }
    if (schema.find(Role.LABEL).isEmpty()) {
      throw new ProblemException(
          "%s has no label. Mark the column of true values in Set roles.".formatted(table));
    }
    return find(Optional.empty(), Optional.empty(), schema);
  }

  private static Optional<Column> predicted(Optional<ColumnName> stated, Schema schema) {
    return stated
        .map(schema::column)
        .or(() -> schema.find(Role.PREDICTED_CLASS))
        .or(() -> schema.find(Role.PREDICTED_NUMBER))
        .or(() -> schema.find(USUAL_NAME));
  }

  /** The learner's kind decides; without one, the columns' type does. */
  Task task() {
    boolean classes =
        switch (predicted.role()) {
          case PREDICTED_CLASS -> true;
          case PREDICTED_NUMBER -> false;
          default ->
              scoring(predicted)
                  .filter(_ -> isOutput(predicted, USUAL_NAME))
                  .map(model -> model.classes().count() > 0)
                  .orElse(!actual.type().isNumeric() || !predicted.type().isNumeric());
        };
    return classes ? Task.CLASSES : Task.NUMBERS;
  }

  boolean isFromModel() {
    return predicted.role().isPrediction() || scoring(predicted).isPresent();
  }

  /** The classes that the model knows; none if the predictions come from elsewhere. */
  List<String> knownClasses(Schema schema) {
    return scoring(predicted)
        .map(model -> model.classes().names())
        .orElseGet(() -> List.copyOf(probabilities(schema).keySet()));
  }

  /** The probability columns of the model that made the predictions, by class. */
  Map<String, ColumnName> probabilities(Schema schema) {
    Map<String, ColumnName> byClass = new LinkedHashMap<>();
    if (predicted.role() == Role.PREDICTED_CLASS) {
      for (Column column : schema.where(one -> one.role() == Role.PROBABILITY).columns()) {
        column.className().ifPresent(name -> byClass.put(name, column.reference()));
      }
    } else if (predicted.origin() instanceof Origin.Derived(Derivation made, _)
        && made.step() instanceof Scoring model) {
      // An earlier model's columns have lost their roles, but not their origins.
      Map<Origin, ColumnName> byOrigin = new HashMap<>();
      schema.columns().forEach(column -> byOrigin.put(column.origin(), column.reference()));
      for (String name : model.classes().names()) {
        Optional.ofNullable(byOrigin.get(new Origin.Derived(made, "probability_" + name)))
            .ifPresent(column -> byClass.put(name, column));
      }
    }
    return byClass;
  }

  List<Column> both() {
    return List.of(actual, predicted);
  }

  /** The rows that have both values. */
  Table filled(Table rows) {
    return filledIn(filledIn(rows, actual), predicted);
  }

  /** As {@link Table#filledIn}, but quick for a column without gaps. */
  static Table filledIn(Table rows, Column column) {
    return Pieces.gaps(rows, column) == 0 ? rows : rows.filledIn(column.reference());
  }

  /** The actual less the predicted numbers. */
  double[] residuals(Batch rows) {
    double[] residuals = rows.numbers(actual.reference()).clone();
    double[] predictions = rows.numbers(predicted.reference());
    for (int row = 0; row < residuals.length; row++) {
      residuals[row] -= predictions[row];
    }
    return residuals;
  }

  private static boolean isOutput(Column column, String name) {
    return column.origin() instanceof Origin.Derived(_, String output) && output.equals(name);
  }

  private static Optional<Scoring> scoring(Column column) {
    return column.origin() instanceof Origin.Derived(Derivation made, _)
            && made.step() instanceof Scoring model
        ? Optional.of(model)
        : Optional.empty();
  }
}
