package dev.opflow.evaluate.explore.group;

import dev.opflow.api.cluster.Portable;
import dev.opflow.api.selection.Categories;
import dev.opflow.api.selection.Key;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts each row at one of a few positions.
 *
 * @param axis names the positions; absent where there is only the one for all rows
 * @param placing gives the position of each row of a batch, or -1 if it has none
 */
public record Grouping(Optional<Chart.Axis> axis, Portable<Batch, int[]> placing) {
  /** All rows together. */
  public static final Grouping NONE =
      new Grouping(Optional.empty(), batch -> new int[batch.rowCount()]);

  /** One position for each of these values, then perhaps one for all others and one for gaps. */
  public static Grouping ofValues(Categories key) {
    Map<String, Integer> positions = new HashMap<>();
    key.values().forEach(value -> positions.put(value, positions.size()));
    int others = key.others() == Categories.Others.TOGETHER ? positions.size() : -1;
    return labelled(
        key.column(),
        key,
        labels(key),
        key.empty(),
        values -> Texts.from(values).lookUp(text -> positions.getOrDefault(text, others)));
  }

  /** The captions of some values and, if they share a position, of the others. */
  public static List<String> labels(Categories key) {
    List<String> labels = new ArrayList<>(key.values().stream().map(Wording::brief).toList());
    if (key.others() == Categories.Others.TOGETHER) {
      labels.add("(other)");
    }
    return labels;
  }

  /** One position for each of a column's few values, then perhaps one for gaps. */
  public static Grouping ofLevels(Column column, Levels levels, boolean thenEmpty) {
    Categories key =
        new Categories(column.name(), levels.texts(), Categories.Others.NONE, thenEmpty);
    return labelled(column.name(), key, key.values(), thenEmpty, levels::placesOf);
  }

  /** One position for each range, then perhaps one for gaps. */
  public static Grouping ofRanges(Column column, Ranges ranges, boolean thenEmpty) {
    return labelled(
        column.name(),
        ranges.key(column, thenEmpty),
        IntStream.range(0, ranges.count()).mapToObj(ranges::label).toList(),
        thenEmpty,
        values -> ranges.rangesOf(values.numbers()));
  }

  private static Grouping labelled(
      String column,
      Key key,
      List<String> labels,
      boolean thenEmpty,
      Portable<Values, int[]> place) {
    List<String> all =
        Stream.concat(labels.stream(), thenEmpty ? Stream.of("(empty)") : Stream.empty()).toList();
    return new Grouping(
        Optional.of(Chart.Axis.ofColumn(column).listing(all).keyed(key)),
        batch -> {
          Values values = batch.values(column);
          int[] positions = place.apply(values);
          for (int row = 0; thenEmpty && row < positions.length; row++) {
            if (positions[row] < 0 && values.isMissing(row)) {
              positions[row] = labels.size();
            }
          }
          return positions;
        });
  }

  /** The number of positions. */
  public int count() {
    return axis.map(named -> named.categories().size()).orElse(1);
  }

  /** The position of each row, or -1. The array is the caller's to change. */
  public int[] positions(Batch batch) {
    return placing.apply(batch);
  }

  /** What a series of the rows at a position gives as its colour. */
  public int color(int position) {
    return axis.isPresent() ? position : Chart.Series.OWN_COLOR;
  }
}
