package dev.opflow.api.table;

import dev.opflow.api.Describe;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.plain.NotPlainException;
import dev.opflow.api.plain.Records;
import java.util.List;
import java.util.stream.Stream;

/**
 * A row-wise change of columns. It stays with the columns that it makes, so a model that uses them
 * repeats it on new rows.
 *
 * <p>A step is a record of plain data (see {@link Fingerprint}), nested in its operator or named in
 * {@link Describe#stores}. Every output counts as computed from every input, so treat independent
 * columns with one step each, and join those with {@link #all}.
 */
public interface Step {
  /**
   * Computes the outputs from a batch that holds the {@link #inputs} alone. In the result, a column
   * under an input's name replaces that input, an input that is left out is dropped, and other
   * columns are new. New columns take the place of a dropped input, or else go at the end; one
   * whose name the table already has gets a fresh name.
   *
   * <p>The result has the same rows, and the same columns for any batch, an empty one included.
   * Many threads may call this at once.
   */
  Batch apply(Batch rows);

  /**
   * The columns read: by default, the components that are a {@link ColumnName} or a list of them.
   */
  default List<ColumnName> inputs() {
    if (!(this instanceof Record record)) {
      throw NotPlainException.of(this);
    }
    return Records.values(record).stream()
        .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
        .filter(ColumnName.class::isInstance)
        .map(ColumnName.class::cast)
        .distinct()
        .toList();
  }

  /**
   * Whether it tells its inputs' values apart as categories, even if they are numbers. A model then
   * reports those that are new.
   */
  default boolean readsCategories() {
    return false;
  }

  /** Independent steps, each of which reads the original table. With none, nothing changes. */
  static Step all(List<? extends Step> steps) {
    return new SideBySide(List.copyOf(steps));
  }
}
