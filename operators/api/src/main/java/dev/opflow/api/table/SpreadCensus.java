package dev.opflow.api.table;

import dev.opflow.api.cluster.Job;
import dev.opflow.api.cluster.Spread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes a {@link Census} on a cluster. Each value is counted up on the machine that its hash names,
 * and each machine reports only its commonest.
 */
final class SpreadCensus {
  private SpreadCensus() {}

  /**
   * The rows with one value.
   *
   * @param first rises with the place where the value first occurs
   */
  record Count(String value, long rows, long first) {
    Count plus(Count later) {
      return new Count(value, rows + later.rows, first);
    }
  }

  /** Some of a column's values, none of which is in another share. */
  private record Share(long filled, long distinct, List<Count> commonest) {}

  static List<Census> of(Spread<List<Batch>> partitions, List<Column> columns, int commonest) {
    return inShares(partitions, columns, (_, counts) -> share(counts, commonest)).stream()
        .map(SpreadCensus::join)
        .toList();
  }

  /**
   * For each column, a report on each share of its values.
   *
   * @param report takes the column's index, and the whole table's counts of the share's values
   */
  static <R> List<List<R>> inShares(
      Spread<List<Batch>> partitions, List<Column> columns, Job<Collection<Count>, R> report) {
    List<String> names = columns.stream().map(Column::name).toList();
    int shares = partitions.size();
    List<List<R>> reports =
        partitions
            .exchange(shares, (index, batches) -> deal(index, batches, names, shares))
            .gather(
                (_, pieces) ->
                    IntStream.range(0, names.size())
                        .mapToObj(column -> report.run(column, addUp(ofColumn(column, pieces))))
                        .toList());
    return IntStream.range(0, names.size()).mapToObj(column -> ofColumn(column, reports)).toList();
  }

  /** For each share and each column, the counts of a partition. */
  private static List<List<List<Count>>> deal(
      int partition, List<Batch> batches, List<String> names, int shares) {
    List<List<List<Count>>> dealt =
        Stream.<List<List<Count>>>generate(ArrayList::new).limit(shares).toList();
    for (String name : names) {
      dealt.forEach(share -> share.add(new ArrayList<>()));
      Map<String, Long> counts =
          batches.stream()
              .map(batch -> new Counts(batch.values(name)))
              .reduce(Counts::absorb)
              .map(Counts::toMap)
              .orElse(Map.of());
      long place = (long) partition << Integer.SIZE;
      for (Map.Entry<String, Long> count : counts.entrySet()) {
        dealt
            .get(Math.floorMod(count.getKey().hashCode(), shares))
            .getLast()
            .add(new Count(count.getKey(), count.getValue(), place++));
      }
    }
    return dealt;
  }

  private static Collection<Count> addUp(List<List<Count>> pieces) {
    Map<String, Count> sums = new HashMap<>();
    pieces.forEach(piece -> piece.forEach(count -> sums.merge(count.value, count, Count::plus)));
    return sums.values();
  }

  private static Share share(Collection<Count> counts, int commonest) {
    return new Share(
        counts.stream().mapToLong(Count::rows).sum(),
        counts.size(),
        counts.stream()
            .sorted(
                Comparator.comparingLong(Count::rows).reversed().thenComparingLong(Count::first))
            .limit(commonest)
            .toList());
  }

  private static Census join(List<Share> shares) {
    Map<String, Long> counts = new LinkedHashMap<>();
    shares.stream()
        .flatMap(share -> share.commonest.stream())
        .sorted(Comparator.comparingLong(Count::first))
        .forEach(count -> counts.put(count.value, count.rows));
    return new Census(
        shares.stream().mapToLong(Share::filled).sum(),
        shares.stream().mapToLong(Share::distinct).sum(),
        counts);
  }

  private static <T> List<T> ofColumn(int column, List<List<T>> lists) {
    return lists.stream().map(list -> list.get(column)).toList();
  }
}
