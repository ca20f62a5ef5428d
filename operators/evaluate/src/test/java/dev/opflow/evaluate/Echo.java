package dev.opflow.evaluate;

import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Signature;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import java.util.List;

/**
 * Reads its answers off the features whose names start with p: one for each class, or one number.
 */
record Echo() implements Predictor {
  /** The table with the predictions of such a model. Without classes, it predicts numbers. */
  static Table scored(Table table, String... classes) {
    Signature signature =
        Signature.of(classes.length == 0 ? Task.NUMBERS : Task.CLASSES, table.schema());
    return new Model(signature, new Classes(signature.label().type(), List.of(classes)), new Echo())
        .score(table);
  }

  @Override
  public double[][] predict(Batch features) {
    return features.names().stream()
        .filter(name -> name.startsWith("p"))
        .map(name -> features.values(name).numbers())
        .toArray(double[][]::new);
  }
}
