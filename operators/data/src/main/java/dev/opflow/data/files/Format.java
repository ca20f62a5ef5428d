package dev.opflow.data.files;

import dev.opflow.api.settings.Label;
import dev.opflow.data.files.cells.Visit;
import java.io.IOException;
import java.nio.file.Files;

/** The kinds of file that can be read. */
public enum Format {
  @Label("CSV or other text")
  DELIMITED,
  @Label("JSON or JSON Lines")
  JSON;

  static Format of(Visit visit) throws IOException {
    if (Files.size(visit.file()) == 0) {
      throw visit.problem("is empty.");
    }
    return visit.endsWith(".json", ".jsonl", ".ndjson") ? JSON : DELIMITED;
  }
}
