package dev.opflow.evaluate.explain;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Input;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Scoring;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Asks a model about rows that hold its inputs alone, so that any of those can be changed. */
final class Probe {
  private final Model model;
  private final Workers workers;
  private final Scoring scoring;
  private final Schema schema;
  private final Replay preparation;

  Probe(Model model, Workers workers) {
    if (model.inputs().isEmpty()) {
      throw new ProblemException(
          "This model does not know its training values, so it cannot be explained. Train it again.");
    }
    this.model = model;
    this.workers = workers;
    this.scoring = model.scoring();
    this.schema = Schema.of(model.inputs().stream().map(Input::column).toList());
    this.preparation = new Replay(schema, model.signature().features());
  }

  Model model() {
    return model;
  }

  Workers workers() {
    return workers;
  }

  List<Input> inputs() {
    return model.inputs();
  }

  /** The columns of the inputs. */
  Schema schema() {
    return schema;
  }

  /** The input that a setting names. */
  Input input(String setting, ColumnName column) {
    return inputs().stream()
        .filter(input -> input.name().equals(column.name()))
        .findFirst()
        .orElseThrow(
            () ->
                new ProblemException(
                    setting,
                    "The model does not read a column \"%s\". It reads %s."
                        .formatted(column, Wording.some(schema.names()))));
  }

  /** The features for these inputs. */
  Batch prepare(Batch inputs) {
    return preparation.apply(inputs);
  }

  /** The answers for these inputs, as {@link Predictor#predict} gives them. */
  double[][] answer(Batch inputs) {
    return answerPrepared(prepare(inputs));
  }

  double[][] answerPrepared(Batch features) {
    workers.checkCancelled();
    return scoring.predict(features, workers);
  }

  /** As {@link Predictor#varying}, but also for no rows. */
  Function<Map<String, Values>, double[][]> varying(Batch features) {
    return features.rowCount() == 0
        ? _ -> answerPrepared(features)
        : model.predictor().varying(features, workers);
  }

  /** See {@link Scoring#decide}. */
  int[] decide(double[][] answers) {
    return scoring.decide(answers);
  }
}
