package dev.opflow.api.table;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Some consecutive rows of a table, by column. Every change gives a new batch. */
public final class Batch {
  private final int rowCount;
  private final Map<String, Cells> columns;

  private Batch(int rowCount, Map<String, Cells> columns) {
    this.rowCount = rowCount;
    this.columns = columns;
  }

  /** Rows with no columns yet. */
  public static Batch ofRows(int rowCount) {
    return new Batch(rowCount, Map.of());
  }

  /** Rows with these columns, in the map's order. */
  public static Batch of(int rowCount, Map<String, ? extends Values> columns) {
    return ofRows(rowCount).with(columns);
  }

  /** No rows, in these columns. */
  public static Batch empty(List<Column> columns) {
    Map<String, Values> cells = new LinkedHashMap<>();
    columns.forEach(column -> cells.put(column.name(), Values.empty(column.type())));
    return of(0, cells);
  }

  /** Batches with the same columns, of which there is at least one, end to end. */
  public static Batch concat(List<Batch> batches) {
    int rowCount = Math.toIntExact(batches.stream().mapToLong(Batch::rowCount).sum());
    return batches
        .getFirst()
        .derive(
            rowCount,
            name -> Values.concat(batches.stream().map(batch -> batch.values(name)).toList()));
  }

  /** The number of rows. */
  public int rowCount() {
    return rowCount;
  }

  /** The names of the columns, in order. */
  public List<String> names() {
    return List.copyOf(columns.keySet());
  }

  /** The cells of a column. */
  public Values values(String name) {
    return source(name).get();
  }

  /** The cells of a column. */
  public Values values(ColumnName column) {
    return values(column.name());
  }

  /**
   * The number of a column's empty cells. They are counted once for all batches that share them.
   */
  public int missingCount(String name) {
    return source(name).missingCount();
  }

  /** A column's cells as doubles; see {@link Values#numbers}. */
  public double[] numbers(ColumnName column) {
    return values(column).numbers();
  }

  /** Replaces each number of a column. Missing cells stay missing. */
  public Batch map(ColumnName column, DoubleUnaryOperator function) {
    double[] numbers = numbers(column);
    double[] mapped = new double[rowCount];
    for (int row = 0; row < mapped.length; row++) {
      mapped[row] = Double.isNaN(numbers[row]) ? Double.NaN : function.applyAsDouble(numbers[row]);
    }
    return with(column.name(), new Numbers(mapped));
  }

  /** Replaces the column of that name in its place, or else adds it at the end. */
  public Batch with(String name, Values values) {
    return with(Map.of(name, values));
  }

  /** Replaces or adds many columns at the cost of one. */
  public Batch with(Map<String, ? extends Values> changes) {
    Map<String, Cells> changed = new LinkedHashMap<>(columns);
    changes.forEach(
        (name, values) -> {
          if (values.size() != rowCount) {
            throw new IllegalArgumentException(
                "the column \"%s\" has %d cells for %d rows"
                    .formatted(name, values.size(), rowCount));
          }
          changed.put(name, new Cells(() -> values));
        });
    return new Batch(rowCount, changed);
  }

  /** The same cells, with some columns under new names. */
  public Batch renamed(Map<String, String> newNames) {
    Map<String, Cells> renamed = new LinkedHashMap<>();
    columns.forEach((name, cells) -> renamed.put(newNames.getOrDefault(name, name), cells));
    return new Batch(rowCount, renamed);
  }

  /** Leaves out a column. */
  public Batch without(ColumnName column) {
    Map<String, Cells> rest = new LinkedHashMap<>(columns);
    rest.remove(column.name());
    return new Batch(rowCount, rest);
  }

  /** Just these columns, in that order. */
  public Batch select(List<String> names) {
    if (names.size() == columns.size() && names.equals(names())) {
      return this;
    }
    Map<String, Cells> selected = new LinkedHashMap<>();
    names.forEach(name -> selected.put(name, source(name)));
    return new Batch(rowCount, selected);
  }

  /** These rows, in that order; -1 gives a row of missing cells. */
  public Batch take(int[] rows) {
    return derive(rows.length, name -> values(name).take(rows));
  }

  /** The rows that pass a test. */
  public Batch where(IntPredicate test) {
    int[] kept = new int[rowCount];
    int count = 0;
    for (int row = 0; row < rowCount; row++) {
      if (test.test(row)) {
        kept[count++] = row;
      }
    }
    return count == rowCount ? this : take(Arrays.copyOf(kept, count));
  }

  /** The rows from {@code start} up to, but without, {@code end}. */
  public Batch slice(int start, int end) {
    return end - start == rowCount
        ? this
        : derive(end - start, name -> values(name).slice(start, end));
  }

  private Cells source(String name) {
    Cells source = columns.get(name);
    if (source == null) {
      throw new IllegalArgumentException("the batch has no column \"%s\"".formatted(name));
    }
    return source;
  }

  private Batch derive(int newRowCount, Function<String, Values> cells) {
    Map<String, Cells> derived = new LinkedHashMap<>();
    columns.keySet().forEach(name -> derived.put(name, new Cells(() -> cells.apply(name))));
    return new Batch(newRowCount, derived);
  }

  /**
   * One column, shared by all batches that have it. Rows are copied only once someone reads them.
   */
  private static final class Cells {
    private Supplier<Values> source;
    private int missingCount = -1;

    Cells(Supplier<Values> source) {
      this.source = source;
    }

    synchronized Values get() {
      Values values = source.get();
      source = () -> values; // Also lets go of the batch that the rows came from.
      return values;
    }

    synchronized int missingCount() {
      if (missingCount < 0) {
        missingCount = get().missingCount();
      }
      return missingCount;
    }
  }
}
