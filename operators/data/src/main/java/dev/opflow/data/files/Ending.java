package dev.opflow.data.files;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Schema;
import dev.opflow.data.files.cells.TableWriter;
import dev.opflow.data.files.json.JsonStyle;
import dev.opflow.data.files.parquet.ParquetWriter;
import dev.opflow.data.files.text.DelimitedStyle;
import dev.opflow.data.files.text.RowStyle;
import dev.opflow.data.files.text.TextWriter;
import dev.opflow.data.files.workbook.XlsxWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The kinds of file that can be written, by the ending of their names. */
public enum Ending {
  CSV,
  TSV,
  JSON,
  JSONL,
  PARQUET,
  XLSX;

  private static final String GZIP = ".gz";
  private static final int BUFFER_BYTES = 1 << 16;

  /** The kind that a file's name asks for. */
  public static Ending of(String name) {
    return Stream.of(values())
        .filter(ending -> ending.ends(name))
        .findFirst()
        .orElseThrow(
            () ->
                new ProblemException(
                    "path",
                    "The name \"%s\" does not say which format to write. End it with .csv, .tsv, .json, .jsonl, .parquet or .xlsx."
                        .formatted(name)));
  }

  /** Whether a name asks for this kind. */
  boolean ends(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.endsWith(suffix()) || (isText() && lower.endsWith(suffix() + GZIP));
  }

  /** Refuses a table that such a file cannot hold. */
  public void check(Schema schema, long rowCount) {
    if (schema.isExact() && schema.columns().isEmpty()) {
      throw new ProblemException("The table has no columns to write.");
    } else if (this == PARQUET) {
      ParquetWriter.checkNames(schema.names());
    } else if (this == XLSX) {
      XlsxWriter.checkSize(rowCount, schema.columns().size());
    }
  }

  /**
   * A writer for the file that a name asks for.
   *
   * @param target where it goes, which may be a temporary file of another name
   */
  public static TableWriter open(
      String name, Path target, Schema schema, WriteOptions options, Workers workers)
      throws IOException {
    Ending ending = of(name);
    ending.check(schema, 0);
    List<String> names = schema.names();
    return switch (ending) {
      case PARQUET -> new ParquetWriter(target, schema, workers);
      case XLSX -> new XlsxWriter(stream(name, target), schema, options.sheet(), workers);
      case JSON, JSONL ->
          new TextWriter(
              stream(name, target), names, new JsonStyle(names, ending == JSON), workers);
      case CSV, TSV -> {
        boolean hasMark = options.byteOrderMark().orElseGet(() -> !PlainText.names(schema));
        RowStyle style =
            new DelimitedStyle(names, ending == CSV ? ',' : '\t', options.formulaGuards(), hasMark);
        yield new TextWriter(stream(name, target), names, style, workers);
      }
    };
  }

  /** Whether such a file gets no byte-order mark, unless a text in its rows calls for one. */
  boolean omitsMark(Schema schema, WriteOptions options) {
    return (this == CSV || this == TSV)
        && options.byteOrderMark().isEmpty()
        && PlainText.names(schema);
  }

  private String suffix() {
    return "." + name().toLowerCase(Locale.ROOT);
  }

  private boolean isText() {
    return this != PARQUET && this != XLSX;
  }

  private static OutputStream stream(String name, Path target) throws IOException {
    OutputStream file = new BufferedOutputStream(Files.newOutputStream(target), BUFFER_BYTES);
    return name.toLowerCase(Locale.ROOT).endsWith(GZIP)
        ? new GZIPOutputStream(file, BUFFER_BYTES)
        : file;
  }
}
