package dev.opflow.engine.node;

import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BinaryOperator;

/** A table as an operator without {@link Trait#WHOLE_TABLE} gets it: to map and fold only. */
record BatchwiseTable(Table table) implements Table {
  @Override
  public Schema schema() {
    return table.schema();
  }

  @Override
  public long rowCount() {
    return table.rowCount();
  }

  @Override
  public Workers workers() {
    return table.workers();
  }

  @Override
  public Table on(Workers workers) {
    return new BatchwiseTable(table.on(workers));
  }

  @Override
  public Table withSchema(Schema schema) {
    return new BatchwiseTable(table.withSchema(schema));
  }

  @Override
  public Table transform(Schema schema, Portable<Batch, Batch> change) {
    return new BatchwiseTable(table.transform(schema, change));
  }

  @Override
  public <S> S fold(Portable<Batch, S> summarise, BinaryOperator<S> merge) {
    return table.fold(summarise, merge);
  }

  @Override
  public Optional<Spread<List<Batch>>> spread() {
    return table.spread();
  }

  @Override
  public List<Batch> batches() {
    throw undeclared();
  }

  @Override
  public Table with(Column column, Values values) {
    throw undeclared();
  }

  @Override
  public Table with(SequencedMap<Column, Values> columns) {
    throw undeclared();
  }

  private static IllegalStateException undeclared() {
    return new IllegalStateException(
        "the operator reads the whole table without declaring Trait.WHOLE_TABLE");
  }
}
