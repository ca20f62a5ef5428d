package dev.opflow.data.database;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table of the database, in a stated schema or else the connection's own. */
record TableName(Optional<String> schema, String name) {
  String quoted(Transaction transaction) throws SQLException {
    String prefix = schema.isPresent() ? transaction.quote(schema.get()) + "." : "";
    return prefix + transaction.quote(name);
  }

  boolean exists(Transaction transaction) throws SQLException {
    boolean heedsCase = transaction.connection().getMetaData().supportsMixedCaseQuotedIdentifiers();
    return neighbours(transaction).stream()
        .anyMatch(heedsCase ? name::equals : name::equalsIgnoreCase);
  }

  /** The names of the tables and views in the same schema. */
  List<String> neighbours(Transaction transaction) throws SQLException {
    String home = home(transaction);
    List<String> names = new ArrayList<>();
    DatabaseMetaData about = transaction.connection().getMetaData();
    try (ResultSet tables =
        about.getTables(transaction.connection().getCatalog(), home, "%", null)) {
      while (tables.next()) {
        // The schema was taken as a pattern, in which _ is any character.
        String found = tables.getString("TABLE_SCHEM");
        boolean isHome = home == null || found == null || home.equals(found);
        if (isHome
            && Objects.toString(tables.getString("TABLE_TYPE"), "")
                .matches("(?!SYSTEM).*(TABLE|VIEW)")) {
          names.add(tables.getString("TABLE_NAME"));
        }
      }
    }
    return names;
  }

  /** The quoted columns of the primary key, in order. */
  List<String> primaryKey(Transaction transaction) throws SQLException {
    Map<Integer, String> columns = new TreeMap<>();
    DatabaseMetaData about = transaction.connection().getMetaData();
    try (ResultSet key =
        about.getPrimaryKeys(transaction.connection().getCatalog(), home(transaction), name)) {
      while (key.next()) {
        columns.put(key.getInt("KEY_SEQ"), transaction.quote(key.getString("COLUMN_NAME")));
      }
    }
    return List.copyOf(columns.values());
  }

  private @Nullable String home(Transaction transaction) throws SQLException {
    return schema.isPresent() ? schema.get() : transaction.connection().getSchema();
  }
}
