package dev.opflow.data.files;

import dev.opflow.api.settings.Label;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.parquet.ParquetFiles;
import dev.opflow.data.files.workbook.Workbook;
import java.io.IOException;
import java.nio.file.Files;

/** The kinds of file that can be read. */
public enum Format {
  @Label("CSV or other text")
  DELIMITED,
  EXCEL,
  PARQUET,
  @Label("JSON or JSON Lines")
  JSON;

  /** A file's first bytes count for more than its name: many an ".xls" export is text. */
  static Format of(Visit visit) throws IOException {
    if (Files.size(visit.file()) == 0) {
      throw visit.problem("is empty.");
    } else if (Workbook.isOne(visit)) {
      return EXCEL;
    } else if (visit.startsWith(ParquetFiles.SIGNATURE) || visit.endsWith(".parquet")) {
      return PARQUET;
    }
    return visit.endsWith(".json", ".jsonl", ".ndjson") ? JSON : DELIMITED;
  }
}
