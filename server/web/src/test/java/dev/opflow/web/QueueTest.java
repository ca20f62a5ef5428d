package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.web.protocol.Request;
import dev.opflow.web.runs.RunQueue;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class QueueTest extends RestServer {
  private static final String OF_SMALL = "/v1/runs?flow=" + FLOW;

  @Test
  void aFlowsSecondRunWaitsAndLetsOtherFlowsPass() throws Exception {
    String first = queue(ENDLESS);
    String second = queue(ENDLESS);

    assertThat(stateOf(run(QUICK))).isEqualTo("done");
    assertThat(stateOf(second)).isEqualTo("queued");

    cancel(first);
    awaitNode(second, "slow");
    assertThat(get(second).get("waited").asDouble()).isPositive();
  }

  @Test
  void twoRunsWorkAtOnceAndAHundredMayWait() throws Exception {
    Files.copy(workspace.resolve(FLOW), workspace.resolve("twin.flow.json"));
    queue(ENDLESS);
    queue("{'flow': 'twin.flow.json'}");
    String third = queue(QUICK);
    assertThat(get(third).at("/progress/ahead").asInt()).isEqualTo(2);
    for (int count = 1; count < RunQueue.MAX_WAITING; count++) {
      queue(QUICK);
    }

    assertThat(refusal(429, "POST", "/v1/runs", QUICK)).contains("100 runs are waiting");
    assertThat(open(FLOW, "tab").refusal(new Request.Start(List.of()))).contains("queue is full");
    cancel(third);
    assertThat(get(third).get("problem").asString()).contains("before it began");
    assertThat(stateOf(queue(QUICK))).isEqualTo("queued");
  }

  @Test
  void anEditorsRunShowsItsPlaceAndGoesOnWithoutItsTab() throws Exception {
    String blocker = queue(ENDLESS);
    SocketClient tab = open(FLOW, "tab");
    tab.ask(new Request.Start(List.of("read")));
    tab.await("read", "queued");
    assertThat(tab.latest("Waiting").get("ahead").asInt()).isEqualTo(1);
    assertThat(open(FLOW, "joiner").latest("Waiting").get("ahead").asInt()).isEqualTo(1);
    String id = get(OF_SMALL).at("/runs/0/id").asString();

    tab.disconnect();
    cancel(blocker);

    JsonNode run = get("/v1/runs/" + id + "?wait=60");
    assertThat(run.get("state").asString()).isEqualTo("done");
    assertThat(run.get("startedBy").asString()).isEqualTo("editor");
    assertThat(run.get("targets").toString()).isEqualTo("[\"read\"]");
  }

  @Test
  void aRunOfTheReadyPartOfAFlowIsNotRecordedAsTheWhole() throws Exception {
    Files.writeString(
        workspace.resolve("half.flow.json"),
        """
        {"format": 1, "nodes": {
          "make": {"operator": "generate-data"},
          "part": {"operator": "split", "inputs": {"table": "make"}},
          "roles": {"operator": "set-roles", "inputs": {"table": "part"}, "settings": {"label": "?"}}}}
        """);

    open("half.flow.json", "tab").ask(new Request.Start(List.of()));

    assertThat(get("/v1/runs?flow=half.flow.json").at("/runs/0/targets").toString())
        .isEqualTo("[\"part\"]");
  }

  @Test
  void stoppingAQueuedRunFreesItsNodes() throws Exception {
    String blocker = queue(ENDLESS);
    SocketClient tab = open(FLOW, "tab");
    tab.ask(new Request.Start(List.of()));
    tab.await("slow", "queued");

    tab.ask(new Request.Stop());

    tab.await("slow", "ready");
    awaitNode(blocker, "slow");
  }

  @Test
  void aServerThatStopsRecordsItsRunsAsCancelled() throws Exception {
    List<String> runs = List.of(queue(ENDLESS), queue(ENDLESS));
    awaitNode(runs.getFirst(), "slow");

    stop();
    start();

    for (String run : runs) {
      assertThat(stateOf(run)).isEqualTo("cancelled");
    }
  }

  @Test
  void aFlowKeepsItsHistoryThroughRenamingAndTheTrash() throws Exception {
    SocketClient tab = open(FLOW, "tab");
    tab.run("read");
    tab.ask(new Request.RenameFlow(FLOW, "Other"));
    tab.ask(new Request.DeleteFlow("other.flow.json"));
    tab.ask(new Request.CreateFlow("Other", Optional.empty()));
    String back = tab.ask(new Request.RestoreFlow("other.flow.json")).get("file").asString();

    assertThat(get("/v1/runs?flow=" + back).get("total").asInt()).isEqualTo(1);
    assertThat(get("/v1/runs?flow=other.flow.json").get("total").asInt()).isZero();
    assertThat(get(OF_SMALL).get("total").asInt()).isZero();
  }
}
