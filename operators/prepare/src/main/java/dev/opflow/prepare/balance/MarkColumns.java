package dev.opflow.prepare.balance;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Sampling;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The columns in which a resampler says what it did; see {@link Sampling}. */
final class MarkColumns {
  /** The codes of the two marks. */
  static final int ADDED = 0;

  static final int SKIPPED = 1;

  private static final String[] MARKS = {Sampling.ADDED.toString(), Sampling.SKIPPED.toString()};

  private MarkColumns() {}

  static Texts cells(int[] codes) {
    return new Texts(codes, MARKS);
  }

  /** That many cells with one code. */
  static Texts all(int code, int rowCount) {
    int[] codes = new int[rowCount];
    Arrays.fill(codes, code);
    return cells(codes);
  }

  /** The column of marks that the table has, or else a new one. */
  static Column marks(Schema schema) {
    return schema.samplingMarks().orElseGet(() -> fresh(schema, "sampling", ColumnType.TEXT));
  }

  /** The two columns of parents that the table has, or else new ones. */
  static List<Column> parents(Schema schema) {
    return schema.parentColumns().isEmpty()
        ? Stream.of("sampling_from", "sampling_to")
            .map(name -> fresh(schema, name, ColumnType.INTEGER))
            .toList()
        : schema.parentColumns();
  }

  /** The table with a column of marks, which is empty if it is new. */
  static Table withMarks(Table table) {
    Column marks = marks(table.schema());
    return table.schema().has(marks.name())
        ? table
        : table.transform(
            table.schema().with(marks),
            batch -> batch.with(marks.name(), all(Texts.MISSING, batch.rowCount())));
  }

  /** The table with each real row as its own parent, by its number. Earlier numbers stay. */
  static Table withParents(Table table) {
    Schema schema = table.schema();
    if (!schema.parentColumns().isEmpty()) {
      return table;
    }
    IntPredicate isAdded = schema.isMarked(Sampling.ADDED, table.whole());
    long[] numbers = new long[Math.toIntExact(table.rowCount())];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = isAdded.test(row) ? Longs.MISSING : row + 1;
    }
    Table numbered = table;
    for (Column column : parents(schema)) {
      numbered = numbered.with(column, Longs.of(numbers));
    }
    return numbered;
  }

  private static Column fresh(Schema schema, String name, ColumnType type) {
    return Column.of(schema.freshName(name), type).withRole(Role.SAMPLING);
  }
}
