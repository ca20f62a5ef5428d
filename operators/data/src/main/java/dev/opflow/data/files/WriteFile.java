package dev.opflow.data.files;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Grid;
import dev.opflow.data.files.cells.PieceWriter;
import dev.opflow.data.files.cells.TableWriter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes a table to a file, which is replaced only once the new one is complete. */
@Describe(
    id = "write-file",
    title = "Write file",
    category = Category.WRITE,
    icon = "file-export",
    help =
        "Saves the table as CSV, TSV, JSON, Parquet or Excel. The ending of the file's name decides the format.")
public final class WriteFile implements Operator<WriteFile.Settings> {
  /** The settings. */
  public record Settings(
      @Help("The file to write") OutputFile path, @Inline WriteOptions options) {}

  private final SpreadWriting onCluster;

  /** The operator. */
  public WriteFile() {
    this(SpreadWriting.DEFAULT);
  }

  WriteFile(SpreadWriting onCluster) {
    this.onCluster = onCluster;
  }

  @Override
  public List<Port> outputs() {
    return List.of();
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.SIDE_EFFECT, Trait.WHOLE_TABLE);
  }

  @Override
  public boolean needsOneMachine(Settings settings) {
    return Ending.XLSX.ends(settings.path().path());
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Ending.of(settings.path().path()).check(planning.input(Port.TABLE), 0);
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE).withoutAddedRows();
    String name = settings.path().path();
    WriteOptions options = optionsFor(table, settings);
    context
        .resources()
        .write(
            settings.path(),
            temporary -> {
              try (TableWriter writer =
                  Ending.open(name, temporary, table.schema(), options, context.workers())) {
                write(table, writer, context);
                writer.finish();
              }
            });
    context.show(
        new Grid(
            "File written",
            List.of("File", "Rows", "Columns"),
            List.of(
                List.of(
                    name,
                    String.valueOf(table.rowCount()),
                    String.valueOf(table.schema().columns().size())))));
  }

  private static WriteOptions optionsFor(Table table, Settings settings) {
    WriteOptions stated = settings.options();
    return Ending.of(settings.path().path()).omitsMark(table.schema(), stated)
        ? stated.withByteOrderMark(!table.fold(PlainText::fills, Boolean::logicalAnd))
        : stated;
  }

  private void write(Table table, TableWriter writer, Context context) throws IOException {
    Optional<Cluster> cluster = context.cluster();
    if (cluster.isPresent() && writer instanceof PieceWriter joiner) {
      onCluster.write(table, cluster.get(), joiner, context::progress);
    } else {
      writer.write(table.batches());
    }
  }
}
