package dev.opflow.evaluate;

import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Signature;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells whether two tables hold the same rows, though they may be at different stages of a chain.
 */
public final class SameRows {
  private SameRows() {}

  /** Whether the tables give a model the same features and labels, row by row. */
  public static boolean to(Model model, Table one, Table other) {
    Signature signature = model.signature();
    List<Column> columns =
        Stream.concat(signature.features().stream(), Stream.of(signature.label())).toList();
    Table first = one.withoutAddedRows();
    Table second = other.withoutAddedRows();
    if (first.rowCount() != second.rowCount()) {
      return false;
    }
    Optional<Batch> these = read(first, columns);
    Optional<Batch> those = read(second, columns);
    return these.isPresent()
        && those.isPresent()
        && columns.stream()
            .map(Column::name)
            .allMatch(name -> same(these.get().values(name), those.get().values(name)));
  }

  private static Optional<Batch> read(Table table, List<Column> columns) {
    try {
      return Optional.of(new Replay(table.schema(), columns).apply(table.whole()));
    } catch (ProblemException _) {
      return Optional.empty();
    }
  }

  /** Whether equally many cells hold the same values. */
  static boolean same(Values one, Values other) {
    return (one.type() == ColumnType.TEXT || other.type() == ColumnType.TEXT)
        ? IntStream.range(0, one.size())
            .allMatch(row -> Objects.equals(one.text(row), other.text(row)))
        : Arrays.equals(one.numbers(), other.numbers());
  }
}
