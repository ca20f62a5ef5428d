package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.json.Json;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What goes into a report. The editor's tests open one. */
class ReportTest extends RunningServer {
  private static final String ADDRESS = "/api/flows/" + FLOW + "/report";

  private Path template;

  @BeforeEach
  void buildTheEditor() throws IOException {
    Files.createDirectories(folder.resolve("editor/assets"));
    template = Files.writeString(folder.resolve("editor/report.html"), "<!--data-->");
  }

  @Test
  void aReportHoldsTheResultsThatFitTheFlowAsItIsNow() throws Exception {
    open(FLOW, "tab").run("read");
    assertThat(content().at("/nodes/0/results/tables/table/rows").asInt()).isEqualTo(4);
    assertThat(content().at("/nodes/1/results").isNull()).isTrue();

    Files.writeString(workspace.resolve("data/small.csv"), "n\n1\n");
    assertThat(content().at("/nodes/0/results").isNull()).isTrue();
  }

  @Test
  void aReportNamesWhatIsWrong() throws Exception {
    Files.delete(workspace.resolve("data/small.csv"));
    assertThat(content().at("/problems/0/message").asString()).contains("small.csv");
  }

  @Test
  void aNameThatLooksLikeMarkupStaysText() throws Exception {
    String name = "</script><!--data--> $1";
    SocketClient client = open(FLOW, "tab");
    client.ask(client.edit("name", name));
    assertThat(content().path("name").asString()).isEqualTo(name);
  }

  @Test
  void withoutTheEditorsFilesTheAnswerSaysSo() throws Exception {
    Files.delete(template);
    assertThat(send(authorised(ADDRESS)).body()).contains("A report needs the editor's files");
  }

  private JsonNode content() throws Exception {
    HttpResponse<String> response = send(authorised(ADDRESS));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    String page = response.body();
    return Json.MAPPER.readTree(page.substring(page.indexOf('>') + 1, page.indexOf("</script>")));
  }
}
