package dev.opflow.api.model;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A model as a step, so that a later model can take its predictions as features. */
public record Scoring(
    List<ColumnName> features, Classes classes, Predictor predictor, Optional<Threshold> threshold)
    implements Step {
  static final String PROBABILITY_PREFIX = "probability_";
  private static final String PREDICTION = "prediction";
  private static final String CONFIDENCE = "confidence";

  /** The columns that {@link #apply} gives, in its order. */
  public static List<Column> outputs(Signature signature, List<String> classNames) {
    if (signature.task() == Task.NUMBERS) {
      return List.of(Column.of(PREDICTION, ColumnType.NUMBER).withRole(Role.PREDICTED_NUMBER));
    }
    List<Column> outputs = new ArrayList<>();
    outputs.add(Column.of(PREDICTION, signature.label().type()).withRole(Role.PREDICTED_CLASS));
    outputs.add(Column.of(CONFIDENCE, ColumnType.NUMBER).withRole(Role.CONFIDENCE));
    for (String name : classNames) {
      outputs.add(
          Column.of(PROBABILITY_PREFIX + name, ColumnType.NUMBER)
              .withRole(Role.PROBABILITY)
              .withClassName(name));
    }
    return outputs;
  }

  /** Only the latest model's columns count as predictions. */
  static Schema retireEarlierPredictions(Schema schema) {
    return schema.map(
        column -> column.role().isPrediction() ? column.withRole(Role.IGNORED) : column);
  }

  @Override
  public Batch apply(Batch rows) {
    return apply(rows, Workers.SERIAL);
  }

  /** The predictions, which may be shared among the workers. */
  public Batch apply(Batch rows, Workers workers) {
    double[][] predicted = predict(rows, workers);
    return classes.count() == 0
        ? Batch.of(rows.rowCount(), Map.of(PREDICTION, new Numbers(predicted[0])))
        : classify(predicted, rows.rowCount());
  }

  /** As {@link Predictor#predict}, but also for no rows. */
  public double[][] predict(Batch rows, Workers workers) {
    return rows.rowCount() == 0
        ? new double[Math.max(1, classes.count())][0]
        : predictor.predict(rows, workers);
  }

  /** The index of each row's predicted class. For numbers it is 0, the index of their one array. */
  public int[] decide(double[][] probabilities) {
    int[] best = new int[probabilities[0].length];
    if (threshold.isPresent()) {
      int sought = classes.names().indexOf(threshold.get().className());
      double enough = threshold.get().probability();
      Arrays.setAll(best, row -> probabilities[sought][row] >= enough ? sought : 1 - sought);
      return best;
    }
    double[] highest = probabilities[0].clone();
    for (int index = 1; index < probabilities.length; index++) {
      double[] ofClass = probabilities[index];
      for (int row = 0; row < best.length; row++) {
        // All ones where this class is likelier. A branch would often be mispredicted.
        int isHigher = (int) (Double.doubleToRawLongBits(highest[row] - ofClass[row]) >> 63);
        best[row] += (index - best[row]) & isHigher;
        highest[row] = Math.max(highest[row], ofClass[row]);
      }
    }
    return best;
  }

  private Batch classify(double[][] probabilities, int rowCount) {
    int[] best = decide(probabilities);
    double[] confidence = new double[rowCount];
    for (int row = 0; row < rowCount; row++) {
      confidence[row] = probabilities[best[row]][row];
    }
    Map<String, Values> columns = new LinkedHashMap<>();
    columns.put(PREDICTION, classes.valuesAt(best));
    columns.put(CONFIDENCE, new Numbers(confidence));
    for (int index = 0; index < probabilities.length; index++) {
      columns.put(
          PROBABILITY_PREFIX + classes.names().get(index), new Numbers(probabilities[index]));
    }
    return Batch.of(rowCount, columns);
  }
}
