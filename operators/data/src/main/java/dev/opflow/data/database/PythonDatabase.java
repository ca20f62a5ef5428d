package dev.opflow.data.database;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.data.duck.Sql;
import dev.opflow.data.shape.Cells;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads from SQLite or PostgreSQL with pandas. A password stays in its environment variable. */
public final class PythonDatabase {
  private PythonDatabase() {}

  /** Writes the node's code. */
  public static void read(ReadDatabase.Settings settings, PythonNode node) {
    Code connection =
        switch (settings.database().system()) {
          case SQLITE ->
              Code.of("sqlite3.connect(FOLDER / %s)", settings.file().orElseThrow().path());
          case POSTGRESQL -> postgres(settings.database()).code();
          case OTHER -> throw new NotInPythonException("Python cannot use a JDBC address.");
        };
    Optional<String> table = Database.stated(settings.table());
    String query =
        table
            .map(
                name -> Stream.concat(Database.stated(settings.schema()).stream(), Stream.of(name)))
            .map(
                names ->
                    "SELECT * FROM " + names.map(Sql::identifier).collect(Collectors.joining(".")))
            .or(() -> Database.stated(settings.query()))
            .orElseThrow();
    List<Column> columns = node.outputSchema().columns();
    Call read =
        Call.of("read_query", connection, query)
            .with(
                "numbers",
                columns.stream()
                    .filter(
                        column ->
                            column.type() == ColumnType.NUMBER
                                || column.type() == ColumnType.BOOLEAN)
                    .toList(),
                List.of())
            .with(
                "times",
                columns.stream().filter(column -> Cells.isTime(column.type())).toList(),
                List.of());
    node.code("%s = %s", node.output(table.orElse("records")), read);
  }

  private static Call postgres(Database database) {
    Call call =
        Call.of("psycopg.connect")
            .with("host", Database.stated(database.host()))
            .with("port", database.port())
            .with("dbname", Database.stated(database.database()))
            .with("user", Database.stated(database.user()))
            .with("sslmode", database.sslMode());
    return Database.stated(database.passwordVariable())
        .map(variable -> call.with("password", Code.of("os.environ[%s]", variable)))
        .orElse(call);
  }
}
