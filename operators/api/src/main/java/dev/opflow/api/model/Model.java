package dev.opflow.api.model;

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
import java.util.Set;

/** A trained model. Its features carry the steps behind them, so it takes raw rows by name. */
public record Model(Signature signature, Classes classes, Predictor predictor) {
  /**
   * Every row and column of the table, with {@code prediction} and, for classes, {@code confidence}
   * and {@code probability_<class>}. A name that the table already has gets a suffix.
   *
   * @throws ProblemException if the table lacks a column that the model needs
   */
  public Table score(Table table) {
    Replay replay = new Replay(table.schema(), signature.features());
    Scoring scoring =
        new Scoring(
            signature.features().stream().map(Column::reference).toList(), classes, predictor);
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
        Schema.of(columns), rows -> append(rows, names, scoring.apply(replay.apply(rows))));
  }

  private static Batch append(Batch rows, List<String> names, Batch predictions) {
    Iterator<String> outputs = predictions.names().iterator();
    Map<String, Values> added = new LinkedHashMap<>();
    names.forEach(name -> added.put(name, predictions.values(outputs.next())));
    return rows.with(added);
  }
}
