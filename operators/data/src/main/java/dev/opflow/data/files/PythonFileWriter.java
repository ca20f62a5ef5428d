package dev.opflow.data.files;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonNode;
import dev.opflow.data.python.PythonTypes;
import java.util.Optional;

/** Writes a table with pandas. */
public final class PythonFileWriter {
  private PythonFileWriter() {}

  /** Writes the node's code. */
  public static void write(WriteFile.Settings settings, PythonNode node) {
    Ending ending = Ending.of(settings.path().path());
    WriteOptions options = settings.options();
    node.code("table = %s", PythonTypes.exact(node.table(), node.schema().columns()));
    node.code("path = FOLDER / %s", settings.path().path());
    node.code("path.parent.mkdir(parents=True, exist_ok=True)");
    node.code(
        "%s",
        switch (ending) {
          case CSV, TSV ->
              Call.of("write_text", Code.of("table"), Code.of("path"))
                  .with("separator", ending == Ending.CSV ? "," : "\t", ",")
                  .with("guards", options.formulaGuards(), true)
                  .with("mark", options.byteOrderMark(), Optional.empty());
          case JSON, JSONL ->
              Call.of("write_json", Code.of("table"), Code.of("path"))
                  .with("lines", ending == Ending.JSONL, false);
          case PARQUET -> {
            node.requires("pyarrow");
            yield Code.of("table.to_parquet(path, index=False)");
          }
          case XLSX -> {
            node.requires("xlsxwriter");
            yield Call.of("write_sheet", Code.of("table"), Code.of("path"), options.sheet());
          }
        });
  }
}
