package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class PublishingTest extends ServingServer {
  @Test
  void newVersionsTakeOverUnderLoadWithNoFailedRequest() throws Exception {
    trainStubborn(1, "");
    publish("m");
    byte[] first = Files.readAllBytes(file("m"));
    AtomicBoolean isOver = new AtomicBoolean();
    Set<Double> answers = ConcurrentHashMap.newKeySet();
    try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
      List<Future<?>> loads = new ArrayList<>();
      Runnable load =
          () -> {
            while (!isOver.get()) {
              answers.add(answerOf("m"));
            }
          };
      IntStream.range(0, 4).forEach(_ -> loads.add(callers.submit(load)));
      try {
        trainStubborn(2, "");
        assertThat(answerOf("m")).as("an experiment changes nothing").isEqualTo(1);
        assertThat(publish("m").body().at("/version/number").asInt()).isEqualTo(2);
        assertThat(answerOf("m")).isEqualTo(2);

        trainStubborn(
            3,
            ", 'save': {'operator': 'save-model', 'inputs': {'model': 'learn'}, 'settings': {'path': 'models/m.opmodel'}}");
        while (answerOf("m") != 3) {
          Thread.sleep(20); // The server notices by itself.
        }

        // As a slow copy would: no file, then half of it, then all.
        Files.delete(file("m"));
        assertThat(served()).hasSize(1);
        Files.write(file("m"), Arrays.copyOf(first, first.length / 2));
        served();
        assertThat(answerOf("m")).isEqualTo(3);
        Files.write(file("m"), first);
        served();
        assertThat(answerOf("m")).isEqualTo(1);
      } finally {
        isOver.set(true);
      }
      for (Future<?> finished : loads) {
        finished.get();
      }
    }
    assertThat(answers).isNotEmpty().isSubsetOf(1.0, 2.0, 3.0);
  }

  @Test
  void aDamagedFileLeavesTheModelBeforeItServedEvenAfterARestart() throws IOException {
    trainStubborn(1, "");
    publish("m");
    Files.writeString(file("m"), "not a model");
    Files.writeString(file("never"), "not a model");
    stop();
    start();

    assertThat(answerOf("m")).isEqualTo(1);
    JsonNode status = call("GET", "/v1/models/m").body();
    assertThat(status.path("ready").asBoolean()).isTrue();
    assertThat(status.at("/model_version_status/0/status/error_message").asString())
        .contains("m.opmodel", "damaged");
    assertThat(call("GET", "/v1/models/never").status()).isEqualTo(503);
    assertThat(post("never", "{'instances': [1]}"))
        .returns(503, Reply::status)
        .matches(reply -> reply.error().contains("damaged"));
  }

  @Test
  void stoppingKeepsTheFileAmongTheOutputs() throws IOException {
    trainStubborn(1, "");
    publish("m");
    Files.createDirectories(workspace.resolve("outputs"));
    Files.writeString(workspace.resolve("outputs/m.opmodel"), "another");

    String kept = call("DELETE", "/api/served/m").body().path("path").asString();

    assertThat(kept).isEqualTo("outputs/m-2.opmodel");
    assertThat(post("m", "{'instances': [1]}").status()).isEqualTo(404);
    assertThat(call("DELETE", "/api/served/m").status()).isEqualTo(404);
    Files.copy(workspace.resolve(kept), file("again"));
    assertThat(answerOf("again")).isEqualTo(1);
  }

  @Test
  void aModelThatWouldBreakItsCallersNeedsASecondWord() throws IOException {
    trainPenguins("'year'");
    publish("m");
    trainPenguins("");

    assertThat(publish("m"))
        .returns(409, Reply::status)
        .matches(reply -> reply.error().startsWith("This model needs \"year\""));
    assertThat(publish("m", "&anyway=true").status()).isEqualTo(200);
    trainStubborn(1, "");
    assertThat(publish("m").error())
        .isEqualTo(
            "The model of that name predicts the class \"species\", and this one the number \"y\".");
  }

  @Test
  void onlyACurrentModelIsPublishedAndOnlyUnderASafeName() throws IOException {
    trainStubborn(1, "");
    for (String name : List.of("..%2Fx", "a%20b", ".hidden", "x".repeat(51))) {
      assertThat(publish(name).error()).contains("cannot name a model");
    }
    assertThat(publish("m", "&port=table").error()).contains("gives no model");
    publish("m");
    assertThat(publish("M").error()).contains("\"m\" is served already");

    Files.writeString(workspace.resolve("data/n.csv"), "n,y\n1,1\n2,2\n3,3\n4,4\n");

    assertThat(publish("late").error()).contains("has changed since this model was trained");
    assertThat(served()).hasToString("[\"m\"]");
  }

  @Test
  void aComponentsModelIsPublishedOnlyPastTheGate() throws IOException {
    Files.writeString(workspace.resolve("data/n.csv"), "n,y\n" + "1,1\n".repeat(10));
    Files.writeString(
        workspace.resolve("part.flow.json"),
        """
        {"format": 1, "nodes": {
          "in": {"operator": "table-input"},
          "fit": {"operator": "stubborn", "inputs": {"table": "in"}, "settings": {"answer": 4}},
          "rows": {"operator": "table-output", "inputs": {"table": "fit"}},
          "out": {"operator": "model-output", "inputs": {"model": "fit"}}}}""");
    String nodes =
        """
        'read': {'operator': 'read-file', 'settings': {'path': 'data/n.csv'}},
        'split': {'operator': 'split', 'inputs': {'table': 'read'}},
        'roles': {'operator': 'set-roles', 'inputs': {'table': 'split'}, 'settings': {'label': 'y'}},
        'learn': {'operator': 'part.flow.json', 'inputs': {'table': 'roles'}},
        'gate': {'operator': 'gate', 'inputs': {'table': 'learn'}, 'settings': {'atMost': LIMIT}}""";

    run(nodes.replace("LIMIT", "2"));
    assertThat(publish("m").error()).startsWith("The model is not published. The gate fails");
    assertThat(served()).isEmpty();

    run(nodes.replace("LIMIT", "3.5"));
    assertThat(publish("m").error()).isEmpty();
    assertThat(answerOf("m")).isEqualTo(4);
  }

  @Test
  void aLinkOutOfTheWorkspaceIsNotServed() throws IOException {
    trainStubborn(1, "");
    publish("m");
    Files.createSymbolicLink(file("out"), Files.copy(file("m"), folder.resolve("out.opmodel")));

    assertThat(post("out", "{'instances': [1]}").error()).contains("The server does not read");
  }

  private Path file(String name) {
    return workspace.resolve("models/" + name + ".opmodel");
  }
}
