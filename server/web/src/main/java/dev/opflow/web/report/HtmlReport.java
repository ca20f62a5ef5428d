package dev.opflow.web.report;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.OperatorInfo;
import dev.opflow.engine.files.FileFailure;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;

/**
 * Fills the page that the editor's build makes of its own view components, so a report draws as the
 * editor does.
 *
 * @param editor the folder of the built editor
 */
public record HtmlReport(Path editor) {
  private static final String TEMPLATE = "report.html";
  private static final String SLOT = "<!--data-->";

  /** The page for a run, however that ended. */
  public String of(Catalog catalog, FlowFile file, RunOutcome outcome) {
    return page(ReportContent.of(catalog, file, outcome));
  }

  /**
   * The page that shows this content.
   *
   * @throws ProblemException if the editor's files are not there
   */
  public String page(ReportContent content) {
    try {
      String template = Files.readString(editor.resolve(TEMPLATE));
      return template.replace(SLOT, element("content", content) + element("icons", icons(content)));
    } catch (IOException failure) {
      throw new ProblemException(
          "A report needs the editor's files in \"%s\": %s."
              .formatted(editor, FileFailure.reason(failure)));
    }
  }

  /** An element that holds JSON, which no text inside it can end. */
  private static String element(String id, Object value) {
    return "<script type=\"application/json\" id=\"%s\">%s</script>"
        .formatted(id, Json.write(value).replace("<", "\\u003c"));
  }

  /** The icons that the operators name, as addresses that hold them. */
  private Map<String, String> icons(ReportContent content) throws IOException {
    Map<String, String> icons = new TreeMap<>();
    try (DirectoryStream<Path> sets =
        Files.newDirectoryStream(editor.resolve("assets"), "icons-*")) {
      for (Path set : sets) {
        for (OperatorInfo operator : content.operators()) {
          String name = operator.icon();
          if (name.matches("[a-z0-9-]+") && Files.exists(set.resolve(name + ".svg"))) {
            byte[] drawing = Files.readAllBytes(set.resolve(name + ".svg"));
            icons.put(
                name, "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(drawing));
          }
        }
      }
    }
    return icons;
  }
}
