package dev.opflow.evaluate;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One of the models that are compared, known by its table of predictions.
 *
 * @param parts the rows of each part that have an actual value
 * @param isApplied whether Predict made the predictions, so that the table's parts need not be
 *     those that the model was trained with
 */
record Entrant(
    String name, Table table, ScoredColumns columns, Map<Scope, Table> parts, boolean isApplied) {

  /** One for each wire. Those without a stated name go by the operators that made them. */
  static List<Entrant> all(List<String> stated, Context context) {
    List<Table> tables = context.inputs(Compare.TABLES);
    Divider divider = new Divider();
    Set<String> taken = new HashSet<>();
    List<Entrant> entrants = new ArrayList<>();
    for (int wire = 0; wire < tables.size(); wire++) {
      List<Describe> makers = context.operatorsAbove(Compare.TABLES, wire);
      String wanted =
          wire < stated.size() && !stated.get(wire).isBlank() ? stated.get(wire) : nameOf(makers);
      String name = wanted;
      for (int number = 2; !taken.add(name); number++) {
        name = wanted + " " + number;
      }
      Table table = tables.get(wire).withoutAddedRows();
      ScoredColumns columns = columnsOf(table.schema(), wire);
      Map<Scope, Table> parts = divider.divide(ScoredColumns.filledIn(table, columns.actual()));
      boolean isApplied = makers.stream().anyMatch(maker -> maker.id().equals("predict"));
      entrants.add(new Entrant(name, table, columns, parts, isApplied));
    }
    return entrants;
  }

  /** The label and the latest predictions in the table on a wire, which is counted from 0. */
  static ScoredColumns columnsOf(Schema schema, int wire) {
    return ScoredColumns.latest(schema, "The table on wire " + (wire + 1));
  }

  Table rows(Scope scope) {
    return requireNonNull(parts.get(scope));
  }

  private static String nameOf(List<Describe> makers) {
    List<String> titles =
        makers.stream()
            .filter(maker -> Set.of(Category.LEARN, Category.EVALUATE).contains(maker.category()))
            .map(Describe::title)
            .toList();
    return titles.isEmpty() ? "Model" : String.join(" + ", titles);
  }
}
