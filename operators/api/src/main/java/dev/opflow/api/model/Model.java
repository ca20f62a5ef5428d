package dev.opflow.api.model;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A trained model. Its features carry the steps behind them, so it takes raw rows by name.
 *
 * @param threshold without one, the likeliest class is predicted
 * @param inputs the user's own columns behind the features, if they were noted in training
 */
public record Model(
    Signature signature,
    Classes classes,
    Predictor predictor,
    Optional<Threshold> threshold,
    List<Input> inputs) {
  /** A model as a learner leaves it. */
  public Model(Signature signature, Classes classes, Predictor predictor) {
    this(signature, classes, predictor, Optional.empty(), List.of());
  }

  /** This model, deciding between its two classes at that threshold. */
  public Model withThreshold(Threshold newThreshold) {
    return new Model(signature, classes, predictor, Optional.of(newThreshold), inputs);
  }

  /**
   * This model with a note of its inputs, taken from the training rows. The engine does this to
   * every model that is trained.
   *
   * @param stages as {@link Recipe#stages} gives them
   */
  public Model withInputsFrom(List<Table> stages) {
    return new Model(
        signature, classes, predictor, threshold, Input.of(signature.features(), stages));
  }

  /** The step from the features to the predictions. */
  public Scoring scoring() {
    return new Scoring(
        signature.features().stream().map(Column::reference).toList(),
        classes,
        predictor,
        threshold);
  }

  /**
   * For each input that has some, the table's categories that training never saw, with their number
   * of rows. A column that the table no longer has in its raw form is passed over.
   */
  public Map<String, Map<String, Long>> unseenCategories(Table table) {
    Map<String, Map<String, Long>> unseen = new LinkedHashMap<>();
    for (Input input : inputs.stream().filter(Input::isCategory).toList()) {
      Map<String, Long> counts = new LinkedHashMap<>(countsOf(input.column(), table));
      counts.keySet().removeIf(input.counts()::containsKey);
      if (!counts.isEmpty()) {
        unseen.put(input.name(), counts);
      }
    }
    return unseen;
  }

  /**
   * Every row and column of the table, with {@code prediction} and, for classes, {@code confidence}
   * and {@code probability_<class>}. A name that the table already has gets a suffix.
   *
   * @throws ProblemException if the table lacks a column that the model needs
   */
  public Table score(Table table) {
    Replay replay = new Replay(table.schema(), signature.features());
    Scoring scoring = scoring();
    Derivation derivation = Derivation.of(scoring, signature.features(), true);

    List<Column> columns =
        new ArrayList<>(Scoring.retireEarlierPredictions(table.schema()).columns());
    Set<String> taken = new HashSet<>(table.schema().names());
    List<String> names = new ArrayList<>();
    for (Column output : Scoring.outputs(signature, classes.names())) {
      String name = Schema.freshName(output.name(), taken::contains);
      taken.add(name);
      names.add(name);
      Origin origin = new Origin.Derived(derivation, output.name());
      columns.add(new Column(name, output.type(), output.role(), output.className(), origin));
    }
    return table.transform(
        Schema.of(columns),
        rows -> append(rows, names, scoring.apply(replay.apply(rows), table.workers())));
  }

  private static Map<String, Long> countsOf(Column column, Table table) {
    return Replay.ifPossible(table.schema(), List.of(column))
        .map(replay -> table.transform(Schema.of(column), replay::apply).counts(column.reference()))
        .orElse(Map.of());
  }

  private static Batch append(Batch rows, List<String> names, Batch predictions) {
    Iterator<String> outputs = predictions.names().iterator();
    Map<String, Values> added = new LinkedHashMap<>();
    names.forEach(name -> added.put(name, predictions.values(outputs.next())));
    return rows.with(added);
  }
}
