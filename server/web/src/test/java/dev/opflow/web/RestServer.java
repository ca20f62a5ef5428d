package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.json.Json;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** A server whose every answer over HTTP is held against the OpenAPI description. */
abstract class RestServer extends RunningServer {
  /** Starts the small flow, which runs until it is stopped. */
  static final String ENDLESS = "{'flow': 'small.flow.json'}";

  /** Starts a flow that only reads the small file. */
  static final String QUICK =
      """
      {'document': {'format': 1, 'parameters': {'file': {'type': 'file', 'default': 'data/small.csv'}},
                    'nodes': {'read': {'operator': 'read-file', 'settings': {'path': {'$parameter': 'file'}}}}}}
      """;

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** Single quotes in the body stand for double ones. */
  HttpResponse<String> call(String method, String path, String body) throws Exception {
    String sent = body.replace('\'', '"');
    HttpResponse<String> response =
        CLIENT.send(
            authorised(path).method(method, HttpRequest.BodyPublishers.ofString(sent)).build(),
            HttpResponse.BodyHandlers.ofString());
    ApiDescription.check(response, sent);
    return response;
  }

  /** The body of an answer that must have that status. */
  String text(int status, String method, String path, String body) throws Exception {
    HttpResponse<String> response = call(method, path, body);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return response.body();
  }

  JsonNode get(String path) throws Exception {
    return Json.MAPPER.readTree(text(200, "GET", path, ""));
  }

  String refusal(int status, String method, String path, String body) throws Exception {
    return Json.MAPPER.readTree(text(status, method, path, body)).get("error").asString();
  }

  /** Queues a run, and gives its address. */
  String queue(String body) throws Exception {
    return call("POST", "/v1/runs", body).headers().firstValue("Location").orElseThrow();
  }

  /** Runs a flow to its end, and gives the run's address. */
  String run(String body) throws Exception {
    String run = queue(body);
    get(run + "?wait=60");
    return run;
  }

  String stateOf(String run) throws Exception {
    return get(run).get("state").asString();
  }

  void awaitNode(String run, String node) throws Exception {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (!get(run).at("/progress/running/0").asString("").equals(node)) {
      assertThat(System.nanoTime()).isLessThan(deadline);
      Thread.sleep(5);
    }
  }

  void cancel(String run) throws Exception {
    text(200, "POST", run + "/cancel", "");
    get(run + "?wait=60");
  }
}
