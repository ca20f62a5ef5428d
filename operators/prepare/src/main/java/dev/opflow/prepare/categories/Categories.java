package dev.opflow.prepare.categories;

import dev.opflow.api.Feedback;
import dev.opflow.api.model.Classes;
import dev.opflow.api.table.Census;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Selection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The values of a column in the training rows.
 *
 * @param counts how often each occurs, in order of first occurrence
 * @param gaps the number of empty cells
 */
record Categories(Column column, Map<String, Long> counts, long gaps) {
  /** The chosen columns, or else the text features. */
  static List<Column> candidates(Schema schema, List<ColumnName> chosen) {
    return Selection.of(schema, chosen, type -> type == ColumnType.TEXT);
  }

  /** Counts the candidates' values. Unless they were chosen, ids and empty columns are left out. */
  static List<Categories> of(Table training, List<ColumnName> chosen, Feedback feedback) {
    List<Column> columns = candidates(training.schema(), chosen);
    if (columns.isEmpty()) {
      feedback.notice("No feature holds text, so nothing changes here.");
    }
    List<Categories> found = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    List<String> empty = new ArrayList<>();
    Iterator<Census> counted =
        (chosen.isEmpty()
                ? Census.inFullButForIds(training, columns)
                : Census.of(training, columns, Integer.MAX_VALUE))
            .iterator();
    for (Column column : columns) {
      Census census = counted.next();
      if (chosen.isEmpty() && census.filled() == 0) {
        empty.add(column.name());
      } else if (chosen.isEmpty() && census.looksLikeId()) {
        ids.add(column.name());
      } else {
        found.add(new Categories(column, census.counts(), training.rowCount() - census.filled()));
      }
    }
    if (!ids.isEmpty()) {
      feedback.notice(
          "Nothing changes in %s: nearly every row has a text of its own there, as with an id or a name."
              .formatted(Wording.some(ids)));
    }
    Selection.noticeEmpty(empty, feedback);
    return found;
  }

  ColumnName reference() {
    return column.reference();
  }

  /** The values in their natural order: numbers and dates as such, and text by its letters. */
  List<String> sorted() {
    return sorted(counts.keySet());
  }

  private List<String> sorted(Collection<String> values) {
    return Classes.sorted(column.type(), values).names();
  }

  /** At most that many of the commonest values, in natural order, which also decides ties. */
  List<String> commonest(int limit) {
    long[] sizes = counts.values().stream().mapToLong(Long::longValue).sorted().toArray();
    long least = sizes.length > limit ? sizes[sizes.length - limit] : 0;
    List<String> contenders =
        counts.entrySet().stream()
            .filter(value -> value.getValue() >= least)
            .map(Map.Entry::getKey)
            .toList();
    return sorted(
        sorted(contenders).stream()
            .sorted(Comparator.comparingLong(this::count).reversed())
            .limit(limit)
            .toList());
  }

  long count(String value) {
    return counts.getOrDefault(value, 0L);
  }

  /** The name of a column that stands for one value of this one, and is not among those taken. */
  String nameFor(String value, Set<String> taken) {
    String name = Schema.freshName(column.name() + "_" + value, taken::contains);
    taken.add(name);
    return name;
  }
}
