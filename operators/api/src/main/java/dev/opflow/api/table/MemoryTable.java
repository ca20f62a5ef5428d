package dev.opflow.api.table;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Portable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.BinaryOperator;

/** A table whose batches are all on the heap. */
final class MemoryTable implements Table {
  private final Schema schema;
  private final List<Batch> batches;
  private final Workers workers;

  private MemoryTable(Schema schema, List<Batch> batches, Workers workers) {
    this.schema = schema;
    this.batches = batches;
    this.workers = workers;
  }

  static MemoryTable of(Schema planned, List<Batch> batches, Workers workers) {
    Schema schema = planned.isExact() ? planned : Schema.of(planned.columns());
    List<String> names = schema.names();
    List<Batch> filled =
        batches.stream()
            .filter(batch -> batch.rowCount() > 0)
            .map(batch -> batch.select(names))
            .toList();
    return new MemoryTable(
        schema, filled.isEmpty() ? List.of(Batch.empty(schema.columns())) : filled, workers);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long rowCount() {
    return batches.stream().mapToLong(Batch::rowCount).sum();
  }

  @Override
  public Workers workers() {
    return workers;
  }

  @Override
  public Table on(Workers others) {
    return new MemoryTable(schema, batches, others);
  }

  @Override
  public Table transform(Schema newSchema, Portable<Batch, Batch> change) {
    return of(newSchema, workers.map(batches, change), workers);
  }

  @Override
  public <S> S fold(Portable<Batch, S> summarise, BinaryOperator<S> merge) {
    return workers.map(batches, summarise).stream().reduce(merge).orElseThrow();
  }

  @Override
  public List<Batch> batches() {
    workers.checkCancelled();
    return batches;
  }

  @Override
  public Table with(SequencedMap<Column, Values> columns) {
    long rowCount = rowCount();
    columns.forEach((column, values) -> column.checkCells(values, rowCount));
    List<Batch> changed = new ArrayList<>();
    int start = 0;
    for (Batch batch : batches()) {
      changed.add(batch.with(slices(columns, start, start + batch.rowCount())));
      start += batch.rowCount();
    }
    return of(schema.with(columns.keySet()), changed, workers);
  }

  private static Map<String, Values> slices(Map<Column, Values> columns, int start, int end) {
    Map<String, Values> slices = new LinkedHashMap<>();
    columns.forEach((column, values) -> slices.put(column.name(), values.slice(start, end)));
    return slices;
  }
}
