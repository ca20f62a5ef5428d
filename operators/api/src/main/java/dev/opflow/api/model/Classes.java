package dev.opflow.api.model;

import dev.opflow.api.Workers;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.TextOrder;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The classes of a label, sorted by value and spelled as in the data. A regressor has none. */
public record Classes(ColumnType type, List<String> names) {
  /** These classes, sorted. Numbers and dates sort as such, not as text. */
  public static Classes sorted(ColumnType type, Collection<String> names) {
    List<String> distinct =
        names instanceof Set ? List.copyOf(names) : names.stream().distinct().toList();
    int[] order =
        type == ColumnType.TEXT
            ? TextOrder.natural(distinct.toArray(String[]::new))
            : Ordering.of(
                distinct.size(), List.of(Keys.of(Values.parse(type, distinct))), Workers.SERIAL);
    return new Classes(type, IntStream.of(order).mapToObj(distinct::get).toList());
  }

  /** The number of classes. */
  public int count() {
    return names.size();
  }

  /** The index of each cell's class, or -1 where it is missing or not one of these. */
  public int[] indexesOf(Values labels) {
    Map<String, Integer> indexes = new HashMap<>();
    names.forEach(name -> indexes.put(name, indexes.size()));
    return Texts.from(labels).lookUp(name -> indexes.getOrDefault(name, -1));
  }

  /** The classes at these indexes, as cells of the label's type. */
  public Values valuesAt(int[] indexes) {
    return Values.parse(type, names).take(indexes);
  }
}
