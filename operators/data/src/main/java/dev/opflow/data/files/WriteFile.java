package dev.opflow.data.files;

import static java.util.stream.Collectors.joining;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Values;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes a table to a file. */
@Describe(
    id = "write-file",
    title = "Write file",
    category = Category.WRITE,
    icon = "file-export",
    help = "Saves the table as a file. The ending of its name decides the format.")
public final class WriteFile implements Operator<WriteFile.Settings> {
  /** The settings. */
  public record Settings(@Help("The file to write") OutputFile path) {}

  @Override
  public List<Port> outputs() {
    return List.of();
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.SIDE_EFFECT, Trait.WHOLE_TABLE);
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    if (!settings.path().path().matches(".*\\.(csv|tsv|json)")) {
      throw new ProblemException("path", "End the name with .csv, .tsv or .json.");
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Batch rows = context.input(Port.TABLE).withoutAddedRows().whole();
    String name = settings.path().path();
    context
        .resources()
        .write(
            settings.path(),
            temporary -> {
              try (Writer out = Files.newBufferedWriter(temporary)) {
                if (name.endsWith(".json")) {
                  writeJson(rows, out);
                } else {
                  writeDelimited(rows, name.endsWith(".tsv") ? "\t" : ",", out);
                }
              }
            });
  }

  private static void writeDelimited(Batch rows, String separator, Writer out) throws IOException {
    out.write(rows.names().stream().map(WriteFile::quoted).collect(joining(separator, "", "\n")));
    List<Values> columns = rows.names().stream().map(rows::values).toList();
    for (int row = 0; row < rows.rowCount(); row++) {
      List<String> cells = new ArrayList<>();
      for (Values column : columns) {
        cells.add(quoted(Objects.toString(column.text(row), "")));
      }
      out.write(String.join(separator, cells) + "\n");
    }
  }

  private static String quoted(String text) {
    boolean plain = text.chars().noneMatch(letter -> ",\t\"\r\n".indexOf(letter) >= 0);
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  private static void writeJson(Batch rows, Writer out) {
    try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), out)) {
      json.writeStartArray();
      for (int row = 0; row < rows.rowCount(); row++) {
        json.writeStartObject();
        for (String name : rows.names()) {
          Values column = rows.values(name);
          String text = column.text(row);
          json.writeName(name);
          if (text == null) {
            json.writeNull();
          } else if (column.type().isNumeric() || column.type() == ColumnType.BOOLEAN) {
            json.writeRawValue(text);
          } else {
            json.writeString(text);
          }
        }
        json.writeEndObject();
      }
      json.writeEndArray();
    }
  }
}
