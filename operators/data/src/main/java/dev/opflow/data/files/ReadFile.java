package dev.opflow.data.files;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.duck.Duck;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Rows;
import dev.opflow.data.duck.Session;
import dev.opflow.data.duck.Sql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file into a table. */
@Describe(
    id = "read-file",
    title = "Read file",
    category = Category.READ,
    icon = "file-import",
    help = "Reads a table from a file.")
public final class ReadFile implements Operator<ReadFile.Settings> {
  private static final Set<String> MISSING = Set.of("", "NA", "N/A", "NaN", "null", "?");

  /** The settings. */
  public record Settings(@Help("The file to read") InputFile path) {}

  @Override
  public List<Port> inputs() {
    return List.of();
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Path file = planning.resources().find(settings.path()).getFirst();
    planning.output(Port.TABLE, read(file, Workers.SERIAL).schema());
  }

  @Override
  public void run(Settings settings, Context context) {
    Rows rows = read(context.resources().find(settings.path()).getFirst(), context.workers());
    context.output(Port.TABLE, context.table(rows.schema(), rows.batches()));
  }

  private static Rows read(Path file, Workers workers) {
    String literalPath = file.toString().replaceAll("[*?\\[]", "[$0]");
    try (Session session = Duck.TRUSTED.connect(workers)) {
      Rows texts =
          session.query(
              "FROM read_csv(%s, all_varchar = true, header = true, hive_partitioning = false)"
                  .formatted(Sql.literal(literalPath)));
      Batch whole = Table.of(texts.schema(), texts.batches(), workers).whole();
      Map<String, Values> cells = new LinkedHashMap<>();
      whole.names().forEach(name -> cells.put(name, typed((Texts) whole.values(name))));
      List<Column> columns =
          cells.entrySet().stream()
              .map(column -> Column.of(column.getKey(), column.getValue().type()))
              .toList();
      return new Rows(Schema.of(columns), List.of(Batch.of(whole.rowCount(), cells)));
    } catch (DuckException failure) {
      throw new ProblemException("path", "The file cannot be read. " + failure.getMessage());
    }
  }

  private static Values typed(Texts texts) {
    if (Stream.of(texts.dictionary()).anyMatch(text -> text.matches("0\\d+|-?\\d{19,}"))) {
      return texts;
    }
    List<@Nullable String> distinct = new ArrayList<>();
    for (String text : texts.dictionary()) {
      distinct.add(MISSING.contains(text.strip()) ? null : text.strip());
    }
    for (ColumnType type : List.of(ColumnType.INTEGER, ColumnType.NUMBER, ColumnType.DATE)) {
      try {
        return Values.parse(type, distinct).take(texts.codes());
      } catch (ProblemException _) {
        // Some cell is not of this type.
      }
    }
    return texts;
  }
}
