package dev.opflow.prepare.categories;

import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.prepare.fitting.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What target encoding averages: a numeric label itself, or whether a row is of a class. Of two
 * classes, one says it all.
 *
 * @param classes those that are averaged; none for a numeric label
 * @param labels the label of every row; of classes, its index among those
 */
record Outcomes(Column label, List<String> classes, double[] labels) {
  static Outcomes of(Target target, Table training, Batch rows) {
    Column label = target.column();
    Values cells = rows.values(label.name());
    if (target.task() == Task.NUMBERS) {
      return new Outcomes(label, List.of(), cells.numbers());
    }
    List<String> all = target.classes(training).names();
    List<String> classes = all.size() == 2 ? List.of(target.positive(training, all)) : all;
    int[] indexes = new Classes(label.type(), classes).indexesOf(cells);
    return new Outcomes(label, classes, IntStream.of(indexes).asDoubleStream().toArray());
  }

  int count() {
    return Math.max(1, classes.size());
  }

  List<Integer> indexes() {
    return IntStream.range(0, count()).boxed().toList();
  }

  /** One outcome, for every row. */
  double[] values(int outcome) {
    if (classes.isEmpty()) {
      return labels;
    }
    double[] values = new double[labels.length];
    for (int row = 0; row < values.length; row++) {
      values[row] = labels[row] == outcome ? 1 : 0;
    }
    return values;
  }

  String title(int outcome) {
    return classes.isEmpty() ? label.name() : label.name() + " = " + classes.get(outcome);
  }

  /** A single outcome takes the column's own name. */
  List<String> columnNames(Categories categories) {
    Set<String> taken = new HashSet<>();
    return count() == 1
        ? List.of(categories.column().name())
        : classes.stream().map(name -> categories.nameFor(name, taken)).toList();
  }
}
