package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.web.protocol.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RunningTest extends RunningServer {
  private static final Request.Span ALL = new Request.Span(0, 10);

  @Test
  void columnsAreKnownBeforeAnythingHasRun() throws IOException {
    JsonNode form = open(FLOW, "tab").ask(new Request.DescribeForm("slow"));
    assertThat(form.at("/columns/table/known").findValuesAsString("name"))
        .containsExactly("n", "word");
  }

  @Test
  void aRunToOneNodeLeavesTheRestReady() throws IOException {
    SocketClient client = open(FLOW, "tab");
    client.run("read");
    assertThat(client.await("read", "done").at("/result/rows").asInt()).isEqualTo(4);
    client.await("slow", "ready");
  }

  @Test
  void aTabThatJoinsSeesTheRunAndCanStopIt() throws IOException {
    SocketClient starter = open(FLOW, "starter");
    starter.ask(new Request.Start(List.of()));
    starter.latest("Trace");
    starter.disconnect();

    SocketClient joiner = open(FLOW, "joiner");
    assertThat(joiner.await("slow", "running").path("percent").asInt()).isEqualTo(50);
    assertThat(joiner.latest("Trace").at("/y/0").asDouble()).isEqualTo(0.25);
    joiner.ask(new Request.Stop());
    joiner.await("slow", "ready");
    joiner.await("read", "done");
  }

  @Test
  void wrappingUpKeepsTheResult() throws IOException {
    SocketClient client = open(FLOW, "tab");
    client.ask(new Request.Start(List.of()));
    client.await("slow", "running");
    client.ask(new Request.WrapUp("slow"));
    assertThat(client.await("slow", "done").at("/result/notices").asInt()).isEqualTo(1);
  }

  @Test
  void aResultGoesStaleWithItsReason() throws IOException {
    SocketClient client = open(FLOW, "tab");
    client.run("read");
    Files.writeString(workspace.resolve("data/small.csv"), "n\n1\n");
    assertThat(client.await("read", "stale").path("staleness").asString()).isEqualTo("file");
  }

  @Test
  void aWriterIsHeldBackForAsLongAsTheGateFails() throws IOException {
    Files.writeString(workspace.resolve("data/n.csv"), "n,y\n" + "1,1\n".repeat(10));
    Files.writeString(
        workspace.resolve("gated.flow.json"),
        """
        {"format": 1, "nodes": {
          "read": {"operator": "read-file", "settings": {"path": "data/n.csv"}},
          "split": {"operator": "split", "inputs": {"table": "read"}},
          "roles": {"operator": "set-roles", "inputs": {"table": "split"}, "settings": {"label": "y"}},
          "fit": {"operator": "stubborn", "inputs": {"table": "roles"}, "settings": {"answer": 4}},
          "gate": {"operator": "gate", "inputs": {"table": "fit"}, "settings": {"atMost": 2}},
          "write": {"operator": "write-file", "inputs": {"table": "read"},
                    "settings": {"path": "outputs/n.csv"}}}}""");
    SocketClient client = open("gated.flow.json", "tab");
    client.run("write");
    client.await("gate", "failed");
    client.await("write", "held-back");

    client.ask(client.edit("nodes/gate/settings/atMost", "5"));
    client.await("write", "ready");
  }

  @Test
  void resultsAreThereAfterARestart() throws IOException {
    open(FLOW, "tab").run("read");
    stop();
    start();
    SocketClient client = open(FLOW, "tab");
    client.await("read", "done");
    JsonNode page =
        client.ask(
            new Request.ReadPage(
                "read", "table", ALL, ALL, Optional.of(new Request.Order("n", true))));
    assertThat(page.path("cells").toString())
        .isEqualTo("[[\"3\",\"pear\"],[\"2\",\"fig\"],[\"1\",null],[null,\"Apple\"]]");
  }

  @Test
  void aResultFromBeforeARestartKeepsItsRowsWhenItGoesStale() throws IOException {
    open(FLOW, "tab").run("read");
    stop();
    start();
    SocketClient client = open(FLOW, "tab");
    client.await("read", "done");
    Files.writeString(workspace.resolve("data/small.csv"), "n\n7\n");
    client.await("read", "stale");

    JsonNode page = client.ask(new Request.ReadPage("read", "table", ALL, ALL, Optional.empty()));

    assertThat(page.at("/cells/0").toString()).isEqualTo("[\"3\",\"pear\"]");
  }

  @Test
  void columnsAreProfiled() throws IOException {
    SocketClient client = open(FLOW, "tab");
    client.run("read");
    JsonNode profiles =
        client.ask(new Request.ProfileColumns("read", "table", ALL)).path("columns");
    assertThat(profiles.at("/0/bars").findValuesAsString("from")).containsExactly("1", "2", "3");
    assertThat(profiles.at("/1/distinct").asInt()).isEqualTo(3);
  }

  @Test
  void aTableDownloadsAsCsv() throws Exception {
    String path = "/api/flows/" + FLOW + "/table?node=read&format=csv";
    assertThat(send(authorised(path)).body()).contains("no result yet");
    open(FLOW, "tab").run("read");
    assertThat(send(authorised(path)).body().lines().skip(1))
        .containsExactly("3,pear", "1,", ",Apple", "2,fig");
  }
}
