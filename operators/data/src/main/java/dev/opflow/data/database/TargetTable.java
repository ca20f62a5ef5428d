package dev.opflow.data.database;

import dev.opflow.api.Context;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import java.nio.charset.StandardCharsets;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The table that is written, and the statements that change it. */
final class TargetTable {
  /** SQLite's driver states no limit, but has that of the programs which will open the file. */
  private static final int SQLITE_COLUMNS = 2_000;

  private final TableName name;
  private final Transaction transaction;
  private final String quoted;

  TargetTable(TableName name, Transaction transaction) throws SQLException {
    this.name = name;
    this.transaction = transaction;
    this.quoted = name.quoted(transaction);
  }

  /** Where a CREATE cannot be rolled back, a failure drops the new table again. */
  void createWith(Table rows, Context context) throws SQLException {
    DatabaseMetaData about = transaction.connection().getMetaData();
    requireNarrow(rows.schema().columns().size(), about);
    requireShort(name.name(), about.getMaxTableNameLength());
    StringJoiner columns = new StringJoiner(", ");
    for (Column column : rows.schema().columns()) {
      requireShort(column.name(), about.getMaxColumnNameLength());
      columns.add(
          transaction.quote(column.name())
              + " "
              + ColumnDefinition.typeFor(column, rows, transaction));
    }
    transaction.statement().execute("CREATE TABLE %s (%s)".formatted(quoted, columns));
    try {
      insert(rows, context);
    } catch (SQLException | RuntimeException failure) {
      if (about.dataDefinitionCausesTransactionCommit()) {
        transaction.connection().rollback();
        transaction.connection().createStatement().execute("DROP TABLE " + quoted);
      }
      throw failure;
    }
  }

  void insert(Table rows, Context context) throws SQLException {
    List<TargetColumn> columns;
    try (ResultSet none =
        transaction.statement().executeQuery("SELECT * FROM %s WHERE 1 = 0".formatted(quoted))) {
      columns = TargetColumn.match(rows.schema(), none.getMetaData(), transaction.engine());
    }
    new Insertion(quoted, columns, transaction).insert(rows, context);
  }

  /** Gives the number of rows that there were. */
  long deleteRows() throws SQLException {
    return transaction.statement().executeUpdate("DELETE FROM " + quoted);
  }

  /** Gives the number of rows that there were. */
  long drop() throws SQLException {
    if (transaction.connection().getMetaData().dataDefinitionCausesTransactionCommit()) {
      throw new ProblemException(
          "ifExists",
          "This database cannot bring a dropped table back, so a failed write would lose it. Replace its rows instead, or choose another name.",
          new Suggestion("Replace its rows", Map.of("ifExists", "replace-rows")));
    }
    long count;
    try (ResultSet answer =
        transaction.statement().executeQuery("SELECT count(*) FROM " + quoted)) {
      count = answer.next() ? answer.getLong(1) : 0;
    }
    transaction.statement().execute("DROP TABLE " + quoted);
    return count;
  }

  /** A limit of 0 is none. */
  private void requireNarrow(int columns, DatabaseMetaData about) throws SQLException {
    int limit =
        transaction.engine() == Engine.SQLITE ? SQLITE_COLUMNS : about.getMaxColumnsInTable();
    if (limit > 0 && columns > limit) {
      throw new ProblemException(
          "The table has %s, and this database takes at most %s. Select fewer first, or write a file."
              .formatted(Wording.count(columns, "column"), Wording.count(limit, "column")));
    }
  }

  /** PostgreSQL would cut a longer name off. A limit of 0 is none. */
  private void requireShort(String identifier, int limit) {
    int length =
        transaction.engine() == Engine.POSTGRESQL
            ? identifier.getBytes(StandardCharsets.UTF_8).length
            : identifier.length();
    if (limit > 0 && length > limit) {
      throw new ProblemException(
          "The name \"%s\" is too long for this database, whose limit is %d. Rename it first."
              .formatted(identifier, limit));
    }
  }
}
