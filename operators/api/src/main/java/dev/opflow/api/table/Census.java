package dev.opflow.api.table;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/**
 * How often the values of a column occur. Every figure is exact, but a cluster keeps the rarer
 * values to itself, so that a column of ids costs the driver no more than any other.
 *
 * @param filled the number of cells that are not empty
 * @param distinct the number of different values
 * @param counts as {@link Table#counts}, for at least the values that were asked for
 */
public record Census(long filled, long distinct, Map<String, Long> counts) {
  /** Below this many rows, all values may differ by chance. */
  private static final int MIN_ROWS_OF_AN_ID = 20;

  private static final double MIN_DISTINCT_SHARE_OF_AN_ID = 0.9;
  private static final int COUNTED_OF_AN_ID = 1_000;

  /**
   * Counts each column, for at least that many of its commonest values. Of values that are equally
   * common, the earlier come first.
   */
  public static List<Census> of(Table table, List<Column> columns, int commonest) {
    if (columns.isEmpty()) {
      return List.of();
    }
    return table
        .spread()
        .map(batches -> SpreadCensus.of(batches, columns, commonest))
        .orElseGet(
            () -> table.workers().map(columns, column -> of(table.counts(column.reference()))));
  }

  /** The census of all values among some cells. */
  public static Census of(Values cells) {
    return of(new Counts(cells).toMap());
  }

  /** The census of all these {@link Table#counts}. */
  public static Census of(Map<String, Long> counts) {
    return new Census(
        counts.values().stream().mapToLong(Long::longValue).sum(), counts.size(), counts);
  }

  /** Counts all values of each column, but perhaps only the commonest of a text that is an id. */
  public static List<Census> inFullButForIds(Table table, List<Column> columns) {
    List<Census> censuses = new ArrayList<>(of(table, columns, COUNTED_OF_AN_ID));
    int[] lacking =
        IntStream.range(0, columns.size())
            .filter(index -> censuses.get(index).lacksValuesOf(columns.get(index)))
            .toArray();
    Iterator<Census> full =
        of(table, IntStream.of(lacking).mapToObj(columns::get).toList(), Integer.MAX_VALUE)
            .iterator();
    for (int index : lacking) {
      censuses.set(index, full.next());
    }
    return censuses;
  }

  /** At most that many of the counts, the greatest first. Equal ones keep their order. */
  public SequencedMap<String, Long> commonest(int limit) {
    SequencedMap<String, Long> commonest = new LinkedHashMap<>();
    counts.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(limit)
        .forEach(count -> commonest.put(count.getKey(), count.getValue()));
    return commonest;
  }

  /** Whether nearly every row has a value of its own. */
  public boolean looksLikeId() {
    return filled >= MIN_ROWS_OF_AN_ID && distinct >= MIN_DISTINCT_SHARE_OF_AN_ID * filled;
  }

  private boolean lacksValuesOf(Column column) {
    return counts.size() < distinct && (column.type() != ColumnType.TEXT || !looksLikeId());
  }
}
