package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.json.Json;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.JsonNode;

/** A running server, with flows that train models and a client that asks them. */
abstract class ServingServer extends RunningServer {
  static final String TRAINING = "training.flow.json";

  final HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  record Reply(int status, JsonNode body) {
    String error() {
      return body.path("error").asString();
    }

    JsonNode first() {
      assertThat(status).as(body.toString()).isEqualTo(200);
      return body.path("predictions").path(0);
    }
  }

  @AfterEach
  void closeClient() {
    client.shutdownNow();
  }

  /** Runs a flow of these nodes, in which ' stands for ". */
  void run(String nodes) throws IOException {
    Path file = workspace.resolve(TRAINING);
    Files.writeString(
        file,
        "{'format': 1, 'name': 'Training', 'nodes': {%s}}".formatted(nodes).replace('\'', '"'));
    SocketClient socket = open(TRAINING, UUID.randomUUID().toString());
    socket.run();
    socket.disconnect();
  }

  /** Trains a model on the node "learn" that gives this answer for any number "n". */
  void trainStubborn(double answer, String moreNodes) throws IOException {
    Files.writeString(workspace.resolve("data/n.csv"), "n,y\n1,1\n2,2\n3,3\n");
    run(
        """
        'read': {'operator': 'read-file', 'settings': {'path': 'data/n.csv'}},
        'roles': {'operator': 'set-roles', 'inputs': {'table': 'read'}, 'settings': {'label': 'y'}},
        'learn': {'operator': 'stubborn', 'inputs': {'table': 'roles'}, 'settings': {'answer': %s}}
        %s"""
            .formatted(answer, moreNodes));
  }

  /** Trains on the penguins with a formula, and writes the canvas's answers to canvas.json. */
  void trainPenguins(String ignored) throws IOException {
    run(
        """
        'read': {'operator': 'read-file', 'settings': {'path': 'data/penguins.csv'}},
        'ratio': {'operator': 'formula', 'inputs': {'table': 'read'},
                  'settings': {'column': 'half', 'expression': 'flipper_length_mm // 2'}},
        'roles': {'operator': 'set-roles', 'inputs': {'table': 'ratio'},
                  'settings': {'label': 'species', 'ignore': [%s]}},
        'learn': {'operator': 'mlp-classifier', 'inputs': {'table': 'roles'},
                  'settings': {'preset': 'textbook', 'hidden': [8], 'maxIterations': 5}},
        'out': {'operator': 'write-file', 'inputs': {'table': 'learn'},
                'settings': {'path': 'canvas.json'}}"""
            .formatted(ignored));
  }

  Reply publish(String name) {
    return publish(name, "");
  }

  Reply publish(String name, String moreParameters) {
    return call(
        "PUT", "/api/served/%s?flow=%s&node=learn%s".formatted(name, TRAINING, moreParameters));
  }

  Reply call(String method, String path) {
    return ask(authorised(path).method(method, HttpRequest.BodyPublishers.noBody())).join();
  }

  /** Posts a body in which ' stands for ". */
  Reply post(String name, String body) {
    return postSoon(name, body).join();
  }

  CompletableFuture<Reply> postSoon(String name, String body) {
    return ask(
        authorised("/v1/models/%s:predict".formatted(name))
            .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"'))));
  }

  double answerOf(String name) {
    return post(name, "{'instances': [1]}").first().path("prediction").asDouble();
  }

  CompletableFuture<Reply> ask(HttpRequest.Builder request) {
    return client
        .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .thenApply(answer -> new Reply(answer.statusCode(), Json.MAPPER.readTree(answer.body())));
  }

  /** The list makes the server look at its folder. */
  JsonNode served() {
    return call("GET", "/v1/models").body().path("models");
  }
}
