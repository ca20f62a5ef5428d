package dev.opflow.engine.cluster;

import static java.util.stream.Collectors.toMap;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Job;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Picking;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SortedMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** A table whose batches lie on a cluster, to which the functions that work on them are sent. */
public final class SpreadTable implements Table {
  private final Schema schema;
  private final Holdings holdings;
  private final NodeCluster cluster;

  SpreadTable(Schema planned, Holdings holdings, NodeCluster cluster) {
    this.schema = planned.isExact() ? planned : Schema.of(planned.columns());
    this.holdings = holdings;
    this.cluster = cluster;
  }

  /** The table of batches that may be empty, or have more columns. */
  static Table of(Schema schema, ShippedSpread<List<Batch>> batches, NodeCluster cluster) {
    return from(schema, batches, (_, made) -> made, cluster);
  }

  private static <T> Table from(
      Schema schema, Spread<T> source, Job<T, List<Batch>> job, NodeCluster cluster) {
    List<String> names = schema.names();
    Spread<List<Batch>> made = source.map((index, item) -> filled(job.run(index, item), names));
    return new SpreadTable(
        schema, new Holdings(((ShippedSpread<List<Batch>>) made).partitions()), cluster);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long rowCount() {
    return batchSizes().asLongStream().sum();
  }

  @Override
  public Workers workers() {
    return cluster.workers();
  }

  @Override
  public Table on(Workers workers) {
    return new SpreadTable(schema, holdings, cluster.on(workers));
  }

  @Override
  public Table withSchema(Schema newSchema) {
    return new SpreadTable(newSchema, holdings, cluster);
  }

  @Override
  public Table transform(Schema newSchema, Portable<Batch, Batch> change) {
    try {
      return from(newSchema, holdings.on(cluster), onEachBatch(change), cluster);
    } catch (NotPortableException refusal) {
      return cluster.fallBack(this, refusal).transform(newSchema, change);
    }
  }

  @Override
  public <S> S fold(Portable<Batch, S> summarise, BinaryOperator<S> merge) {
    Spread<List<Batch>> partitions = holdings.on(cluster);
    List<S> total = new ArrayList<>();
    try {
      partitions.gather(
          onEachBatch(summarise),
          summaries ->
              summaries.forEach(
                  next ->
                      total.add(total.isEmpty() ? next : merge.apply(total.removeLast(), next))));
    } catch (NotPortableException refusal) {
      return cluster.fallBack(this, refusal).fold(summarise, merge);
    }
    return total.isEmpty() ? summarise.apply(Batch.empty(schema.columns())) : total.getFirst();
  }

  @Override
  public List<Batch> batches() {
    workers().checkCancelled();
    List<Batch> batches = holdings.batches(schema.names(), cluster);
    return batches.isEmpty() ? List.of(Batch.empty(schema.columns())) : batches;
  }

  @Override
  public Batch take(int[] rows) {
    Picking picking = Picking.of(rows, batchSizes().toArray());
    SortedMap<Integer, int[]> wanted = picking.rowsByBatch();
    List<int[]> sizes = holdings.batchSizes(cluster);
    int[] firstBatches = new int[sizes.size() + 1];
    Arrays.setAll(firstBatches, i -> i == 0 ? 0 : firstBatches[i - 1] + sizes.get(i - 1).length);
    List<String> names = schema.names();
    List<Batch> taken = new ArrayList<>();
    holdings
        .on(cluster)
        .gather(
            IntStream.range(0, sizes.size())
                .filter(
                    index -> !wanted.subMap(firstBatches[index], firstBatches[index + 1]).isEmpty())
                .boxed()
                .toList(),
            (index, batches) ->
                wanted.subMap(firstBatches[index], firstBatches[index + 1]).entrySet().stream()
                    .map(
                        entry ->
                            batches
                                .get(entry.getKey() - firstBatches[index])
                                .select(names)
                                .take(entry.getValue()))
                    .toList(),
            taken::addAll);
    return picking.assemble(schema, taken);
  }

  @Override
  public Table fetch(Collection<Column> columns) {
    Table narrow = Table.super.fetch(columns);
    DriverRoom.requireForColumns(rowCount(), narrow.schema().columns().size());
    return Table.of(narrow.schema(), narrow.perBatch(batch -> batch), workers());
  }

  @Override
  public Table with(Column column, Values values) {
    return with(new LinkedHashMap<>(Map.of(column, values)));
  }

  @Override
  public Table with(SequencedMap<Column, Values> columns) {

    Map<String, Values> whole = new LinkedHashMap<>();
    for (Map.Entry<Column, Values> column : columns.entrySet()) {
      column.getKey().checkCells(column.getValue(), rowCount());

      whole.put(column.getKey().name(), column.getValue());
    }
    Batch rows = Batch.of(Math.toIntExact(rowCount()), whole);
    List<List<Batch>> cells = new ArrayList<>();
    int start = 0;
    for (int[] sizes : holdings.batchSizes(cluster)) {
      cells.add(new ArrayList<>());
      for (int size : sizes) {
        cells.getLast().add(rows.slice(start, start + size));
        start += size;
      }
    }
    return from(
        schema.with(columns.keySet()),
        holdings.on(cluster).zip(cluster.spread(cells)),
        (_, pair) ->
            IntStream.range(0, pair.first().size())
                .mapToObj(i -> joined(pair.first().get(i), pair.second().get(i)))
                .toList(),
        cluster);
  }

  private static Batch joined(Batch rows, Batch changes) {
    return rows.with(changes.names().stream().collect(toMap(name -> name, changes::values)));
  }

  @Override
  public Optional<Spread<List<Batch>>> spread() {
    return Optional.of(holdings.on(cluster));
  }

  Holdings holdings() {
    return holdings;
  }

  /** The batches in just this table's columns. */
  Spread<List<Batch>> partitions() {
    return holdings.on(cluster).map(onEachBatch(batch -> batch));
  }

  private <R> Job<List<Batch>, List<R>> onEachBatch(Portable<Batch, R> function) {
    List<String> names = schema.names();
    Workers workers = workers();
    return (_, batches) -> workers.map(batches, batch -> function.apply(batch.select(names)));
  }

  private IntStream batchSizes() {
    return holdings.batchSizes(cluster).stream().flatMapToInt(IntStream::of);
  }

  private static List<Batch> filled(List<Batch> batches, List<String> names) {
    return batches.stream()
        .filter(batch -> batch.rowCount() > 0)
        .map(batch -> batch.select(names))
        .toList();
  }
}
