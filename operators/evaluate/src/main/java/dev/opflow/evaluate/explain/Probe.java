package dev.opflow.evaluate.explain;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Input;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Scoring;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Asks a model about rows that hold its inputs alone, so that any of those can be changed. */
final class Probe {
  private final Model model;
  private final Workers workers;
  private final Scoring scoring;
  private final Schema schema;
  private final Replay preparation;
  private final Map<String, List<Column>> featuresBySource;
  private final Map<String, List<Column>> inputsBySource;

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
    this.featuresBySource = bySource(model.signature().features());
    this.inputsBySource = bySource(schema.columns());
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

  /** The features that change with these cells of some inputs. No other input is even looked at. */
  Map<String, Values> prepareChanged(Batch inputs, Map<String, Values> changes) {
    List<Column> affected =
        related(changes.keySet().stream().map(schema::column).toList(), featuresBySource);
    List<Column> needed = related(affected, inputsBySource);
    Batch rows = inputs.select(needed.stream().map(Column::name).toList()).with(changes);
    Batch remade = new Replay(Schema.of(needed), affected).apply(rows);
    return affected.stream()
        .map(Column::name)
        .collect(Collectors.toMap(name -> name, remade::values));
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

  /** Of the indexed columns, those that share raw data with any of these. */
  private static List<Column> related(List<Column> columns, Map<String, List<Column>> index) {
    return new Lineage(columns)
        .sources().stream()
            .flatMap(source -> index.getOrDefault(source.name(), List.of()).stream())
            .distinct()
            .toList();
  }

  private static Map<String, List<Column>> bySource(List<Column> columns) {
    Map<String, List<Column>> index = new HashMap<>();
    for (Column column : columns) {
      for (Column source : column.sources()) {
        index.computeIfAbsent(source.name(), _ -> new ArrayList<>()).add(column);
      }
    }
    return index;
  }
}
