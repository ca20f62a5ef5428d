package dev.opflow.data.database;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import dev.opflow.api.Suggestion;
import dev.opflow.api.Trait;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.settings.Widget;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a table, or the result of a query, from a database. */
@Describe(
    id = "read-database",
    title = "Read database",
    category = Category.READ,
    icon = "database-import",
    help =
        "Reads a table or the result of a query from PostgreSQL, SQLite or any database with a JDBC driver. It reads anew on every run.")
public final class ReadDatabase implements Operator<ReadDatabase.Settings> {
  private static final int FETCH_ROWS = 10_000;

  /** The database, and what to read. */
  public record Settings(
      @Inline Database database,
      @ShownWhen(setting = "system", is = "sqlite") Optional<InputFile> file,
      @Help("A table or view to read whole") Optional<String> table,
      @Label("Schema") @Help("Leave empty for the usual one") @Advanced Optional<String> schema,
      @Help("A SELECT in the database's own SQL, in place of a table") @Widget(Widget.Kind.SQL)
          Optional<String> query) {}

  @Override
  public List<Port> inputs() {
    return List.of();
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.VOLATILE);
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    settings.database().check(settings.file(), planning.resources());
    if (Database.stated(settings.table()).isPresent()
        == Database.stated(settings.query()).isPresent()) {
      throw new ProblemException("table", "Give either the name of a table or a query.");
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Address address =
        settings
            .database()
            .locate(() -> onlyFile(settings, context.resources()), context.resources());
    Table table =
        Transaction.read(
            address,
            context,
            transaction -> {
              String query = query(settings, transaction);
              Statement statement = transaction.statement();
              statement.setFetchSize(FETCH_ROWS);
              try (ResultSet rows = statement.executeQuery(query)) {
                return ResultReader.read(rows, transaction.engine(), context);
              }
            });
    context.output(Port.TABLE, table);
  }

  private static Path onlyFile(Settings settings, Resources resources) {
    List<Path> files = resources.find(settings.file().orElseThrow());
    if (files.size() > 1) {
      throw new ProblemException(
          "file", "This pattern matches %d files. Choose one database.".formatted(files.size()));
    }
    return files.getFirst();
  }

  private static String query(Settings settings, Transaction transaction) throws SQLException {
    Optional<String> table = Database.stated(settings.table());
    if (table.isPresent()) {
      return wholeTable(
          new TableName(Database.stated(settings.schema()), table.get()), transaction);
    }
    String query = Database.stated(settings.query()).orElseThrow();
    // In brackets it can only be a SELECT, and not a PRAGMA or one of the driver's own commands.
    return transaction.engine() == Engine.SQLITE
        ? "SELECT * FROM (\n%s\n)".formatted(query.replaceAll(";\\s*(--.*)?$", ""))
        : query;
  }

  /** The order of the primary key keeps a seeded split the same while the table is. */
  private static String wholeTable(TableName table, Transaction transaction) throws SQLException {
    if (!table.exists(transaction)) {
      List<String> names = table.neighbours(transaction);
      Optional<String> nearest = names.stream().filter(table.name()::equalsIgnoreCase).findFirst();
      throw new ProblemException(
          "table",
          "There is no table \"%s\". %s"
              .formatted(
                  table.name(),
                  names.isEmpty()
                      ? "This schema has no tables."
                      : "This schema has %s."
                          .formatted(Wording.some(nearest.map(List::of).orElse(names)))),
          nearest
              .map(name -> new Suggestion("Use \"%s\"".formatted(name), Map.of("table", name)))
              .orElse(null));
    }
    List<String> key = table.primaryKey(transaction);
    return "SELECT * FROM "
        + table.quoted(transaction)
        + (key.isEmpty() ? "" : " ORDER BY " + String.join(", ", key));
  }
}
