package dev.opflow.api.table;

import dev.opflow.api.Context;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.cluster.Spread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * Immutable rows, in order. An operator maps steps over a table or folds it into a summary; both
 * work batch by batch, wherever the rows are kept. The methods marked <em>whole table</em> need
 * {@link Trait#WHOLE_TABLE}.
 */
public interface Table {
  /** The rows in a full batch. It is fixed, so that sums do not depend on the number of threads. */
  int BATCH_ROWS = 65_536;

  /** A table without rows. */
  static Table empty(Schema schema) {
    return of(schema, List.of(), Workers.SERIAL);
  }

  /** A table in memory, in just these batches. Operators call {@link Context#table} instead. */
  static Table of(Schema schema, List<Batch> batches, Workers workers) {
    return MemoryTable.of(schema, batches, workers);
  }

  /** The columns. */
  Schema schema();

  /** The number of rows. */
  long rowCount();

  /** The threads and the stop signal for work on these rows that takes long within one batch. */
  Workers workers();

  /** The same rows, worked on by other threads or with another stop signal. */
  Table on(Workers workers);

  /**
   * Replaces each batch, possibly in parallel or on another machine, by one with at least the
   * columns of the new schema. This records no origins: to compute columns, use {@link #map}.
   */
  Table transform(Schema schema, Portable<Batch, Batch> change);

  /**
   * Summarises each batch, possibly in parallel, and merges the summaries from first to last. There
   * is always a batch, though it may be empty. The merge may change and return its first argument.
   */
  <S> S fold(Portable<Batch, S> summarise, BinaryOperator<S> merge);

  /** Summarises each batch, possibly in parallel, and lists the summaries from first to last. */
  default <S> List<S> perBatch(Portable<Batch, S> summarise) {
    return this.<List<S>>fold(
        batch -> new ArrayList<>(List.of(summarise.apply(batch))),
        (earlier, later) -> {
          earlier.addAll(later);
          return earlier;
        });
  }

  /**
   * <em>Whole table:</em> the batches, from first to last. A cluster sends each column that is
   * read.
   */
  List<Batch> batches();

  /** <em>Whole table:</em> all rows in one batch. Only the columns that are read get copied. */
  default Batch whole() {
    return Batch.concat(batches());
  }

  /** <em>Whole table:</em> these rows, in that order. A cluster sends no others. */
  default Batch take(int[] rows) {
    List<Batch> batches = batches();
    Picking picking = Picking.of(rows, batches.stream().mapToInt(Batch::rowCount).toArray());
    return picking.assemble(
        schema(),
        picking.rowsByBatch().entrySet().stream()
            .map(picked -> batches.get(picked.getKey()).take(picked.getValue()))
            .toList());
  }

  /**
   * <em>Whole table:</em> just these columns, on this machine. A cluster sends them all at once.
   *
   * @throws ProblemException if they would not fit
   */
  default Table fetch(Collection<Column> columns) {
    Set<String> names = columns.stream().map(Column::name).collect(Collectors.toSet());
    return withSchema(schema().where(column -> names.contains(column.name())));
  }

  /**
   * <em>Whole table:</em> replaces or adds a column, with a cell for every row. Its origin is the
   * one given, so this can also give training rows other values than the column's step would.
   */
  default Table with(Column column, Values values) {
    return with(new LinkedHashMap<>(Map.of(column, values)));
  }

  /** <em>Whole table:</em> the same for many columns, at the cost of one. */
  Table with(SequencedMap<Column, Values> columns);

  /**
   * The batches, if they lie on a cluster, for a summary that is too large to fold. They may have
   * more columns than the table.
   */
  default Optional<Spread<List<Batch>>> spread() {
    return Optional.empty();
  }

  /** Applies a step to every row. */
  default Table map(Step step) {
    return new StepApplication(schema(), step, false).apply(this);
  }

  /** Applies a step that was fitted on training rows to every row. */
  default Table mapFitted(Step step) {
    return new StepApplication(schema(), step, true).apply(this);
  }

  /** The same rows in some of the columns, or with other roles. */
  default Table withSchema(Schema schema) {
    return transform(schema, batch -> batch);
  }

  /** The rows that pass the test that is made for their batch. */
  default Table where(Portable<Batch, IntPredicate> test) {
    return transform(schema(), batch -> batch.where(test.apply(batch)));
  }

  /** The rows that have a value in a column. */
  default Table filledIn(ColumnName column) {
    return where(
        batch -> {
          Values cells = batch.values(column);
          return row -> !cells.isMissing(row);
        });
  }

  /** Whether a split has marked each row's part. */
  default boolean isSplit() {
    return schema().find(Role.PART).isPresent();
  }

  /** The real rows of a part. Without a split, every row trains. */
  default Table part(Part part) {
    Table real = withoutAddedRows();
    Schema schema = schema();
    return real.transform(
        real.schema(),
        batch -> {
          int[] rows = schema.rowsIn(part, batch);
          return rows.length == batch.rowCount() ? batch : batch.take(rows);
        });
  }

  /** The table without the rows and the marks that a resampler added. */
  default Table withoutAddedRows() {
    return schema()
        .samplingMarks()
        .map(
            marks ->
                transform(
                    schema().where(column -> column.role() != Role.SAMPLING),
                    batch -> batch.where(Marks.equalTo(batch, marks, Sampling.ADDED).negate())))
        .orElse(this);
  }

  /** The rows that a resampler gave this mark. */
  default Table marked(Sampling mark) {
    Schema schema = schema();
    return where(batch -> schema.isMarked(mark, batch));
  }

  /** How often each value occurs, by its text, in order of first occurrence. Gaps do not count. */
  default Map<String, Long> counts(ColumnName column) {
    return fold(batch -> new Counts(batch.values(column)), Counts::absorb).toMap();
  }

  /** A column's numbers in rising order, without the missing ones. A cluster sends them all. */
  default double[] sorted(ColumnName column) {
    return Statistics.sorted(this, column);
  }

  /**
   * The value below which that fraction of the {@link #sorted} numbers lies; NaN if there are none.
   */
  default double quantile(ColumnName column, double fraction) {
    return Statistics.quantile(sorted(column), fraction);
  }
}
