package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RestTest extends RestServer {
  @Test
  void theDescriptionIsValidOpenApi() throws Exception {
    assertThat(ApiDescription.validity().getValid()).isTrue();
    assertThat(get("/v1/openapi.json").get("openapi").asString()).isEqualTo("3.1.0");
  }

  @Test
  void theDescriptionHasEveryRouteOfTheApiAndNoOther() throws Exception {
    List<String> routes =
        routes().stream()
            .filter(route -> route.methods() != null && route.getName() != null)
            .flatMap(
                route ->
                    route.methods().stream()
                        .map(method -> method + " " + route.getName())
                        .map(call -> route.isRegexPath() ? operationMatching(call) : call))
            .map(route -> route.replaceAll("/:(\\w+)", "/{$1}"))
            .toList();

    assertThat(routes).containsAll(ApiDescription.operations());
    assertThat(ApiDescription.operations())
        .containsAll(routes.stream().filter(route -> route.contains(" /v1/")).toList());
  }

  @Test
  void everyOperationButTheHealthCheckNeedsTheToken() throws Exception {
    for (String operation : ApiDescription.operations()) {
      String[] words = operation.replaceAll("\\{\\w+}", "x").split(" ", -1);
      HttpResponse<String> response =
          send(request(words[1]).method(words[0], HttpRequest.BodyPublishers.noBody()));

      ApiDescription.check(response, "");
      assertThat(response.statusCode())
          .as(operation)
          .isEqualTo(words[1].equals("/healthz") ? 200 : 401);
    }
  }

  @Test
  void predictionsAreAsDescribed() throws Exception {
    open("iris.flow.json", "tab").run("learn");
    send(
        authorised("/api/served/iris?flow=iris.flow.json&node=learn")
            .PUT(HttpRequest.BodyPublishers.noBody()));
    Files.writeString(workspace.resolve("models/broken.opmodel"), "no model");
    String predict = "/v1/models/iris:predict";

    assertThat(get("/v1/models").get("models")).hasSize(2);
    assertThat(get("/v1/models/iris").get("ready").asBoolean()).isTrue();
    assertThat(get("/v1/models/iris/metadata").at("/metadata/opflow/inputs")).hasSize(4);
    assertThat(text(200, "POST", predict, "{'instances': [[5.1, 3.5, 1.4, 0.2]]}"))
        .contains("\"prediction\":\"setosa\"");
    assertThat(refusal(400, "POST", predict, "{'instances': [{}]}")).contains("sepal_length");
    assertThat(refusal(404, "POST", "/v1/models/irsi:predict", "{}")).contains("iris");
    text(503, "GET", "/v1/models/broken", "");
    refusal(503, "POST", "/v1/models/broken:predict", "{}");
  }

  @Test
  void aSavedFlowRunsWithOverridesAndIsLeftAsItWas() throws Exception {
    String before = Files.readString(workspace.resolve("iris.flow.json"));

    String run = run("{'flow': 'iris.flow.json', 'set': {'split.test': 0.4, 'learn.hidden': [4]}}");

    assertThat(get(run + "/result").at("/nodes/score/report/test/rows").asInt()).isEqualTo(60);
    assertThat(get(run).at("/metrics/score.test.rows").asInt()).isEqualTo(60);
    assertThat(text(200, "GET", run + "/summary", "")).contains("score: Scores");
    assertThat(get(run + "/record").at("/data/0/files/0").asString()).isEqualTo("data/iris.csv");
    assertThat(
            get("/v1/trend?flow=iris.flow.json&metric=score.test.rows")
                .at("/points/0/value")
                .asInt())
        .isEqualTo(60);
    assertThat(workspace.resolve("iris.flow.json")).hasContent(before);
  }

  @Test
  void anUploadedFileIsPassedAsAParameterAndItsTableFetched() throws Exception {
    text(200, "PUT", "/api/data?name=new.csv", "n\n7\n");

    String run = run(QUICK.replaceFirst("\\{", "{'parameters': {'file': 'data/new.csv'}, "));

    assertThat(get(run + "/table?node=read&format=json").toString()).isEqualTo("[{\"n\":7}]");
    assertThat(refusal(404, "GET", run + "/table?node=raed", "")).contains("Did you mean \"read\"");
    assertThat(refusal(404, "GET", run + "/table?node=read&port=model", "")).contains("\"model\"");
    assertThat(refusal(400, "GET", run + "/table?node=read&format=doc", "")).contains("parquet");
  }

  @Test
  void resultsOutliveTheServerAndTheDataButNotTheCache() throws Exception {
    Files.createDirectories(folder.resolve("editor/assets"));
    Files.writeString(folder.resolve("editor/report.html"), "<!--data-->");
    String run = run(QUICK);
    String report = text(200, "GET", run + "/report", "");
    stop();
    Files.writeString(workspace.resolve("data/small.csv"), "n\n1\n");
    start();

    assertThat(text(200, "GET", run + "/table?node=read", "")).contains("3,pear");
    assertThat(text(200, "GET", run + "/report", "")).hasSameSizeAs(report).contains("\"rows\":4");

    stop();
    Files.move(workspace.resolve(".opflow/cache"), folder.resolve("old cache"));
    start();
    assertThat(refusal(410, "GET", run + "/table?node=read", "")).contains("cache");
    assertThat(refusal(410, "GET", run + "/report", "")).contains("cache");
    assertThat(get(run + "/result").at("/nodes/read/table/rows").asInt()).isEqualTo(4);
  }

  @Test
  void aRunIsWatchedAndCancelled() throws Exception {
    String run = queue(ENDLESS);
    awaitNode(run, "slow");

    assertThat(refusal(409, "GET", run + "/result", "")).contains("has not ended");
    assertThat(refusal(409, "DELETE", run, "")).contains("Stop it first");
    cancel(run);

    assertThat(stateOf(run)).isEqualTo("cancelled");
    assertThat(get(run + "/result").at("/nodes/slow/state").asString()).isEqualTo("cancelled");
    text(200, "DELETE", run, "");
    assertThat(refusal(404, "GET", run, "")).contains("no run");
    assertThat(get("/v1/runs").get("total").asInt()).isZero();
  }

  @Test
  void aSocketHearsOfARunUntilItsEnd() throws Exception {
    String run = queue(ENDLESS);
    SocketClient socket =
        SocketClient.connect(
            jetty, server.port(), run + "/events", Map.of("Authorization", "Bearer " + TOKEN));

    JsonNode halfway =
        socket.next(standing -> standing.at("/progress/fraction").asDouble(0) == 0.75);
    cancel(run);
    JsonNode last = socket.next(standing -> standing.get("progress").isNull());

    ApiDescription.checkAs("Run", halfway.toString());
    assertThat(last.get("state").asString()).isEqualTo("cancelled");
    assertThat(refusal(400, "GET", run + "/events", "")).contains("WebSocket");
  }

  @Test
  void aFlowWithAProblemEndsAsInvalid() throws Exception {
    JsonNode run =
        Json.MAPPER.readTree(
            text(
                201,
                "POST",
                "/v1/runs?wait=60",
                "{'flow': 'small.flow.json', 'set': {'read.path': 'no.csv'}}"));

    assertThat(run.get("state").asString()).isEqualTo("invalid");
    assertThat(run.get("problem").asString()).contains("read.path", "no.csv");
  }

  @Test
  void aWrongRequestIsRefusedWithItsCause() throws Exception {
    Map<String, String> causes =
        Map.of(
            "", "JSON object",
            "flow=iris", "not valid JSON",
            "{}", "Name a \"flow\"",
            "{'flow': 3}", "must be text",
            "{'flow': 'small.flow.json', 'params': {}}", "\"params\" is unknown",
            "{'flow': 'small.flow.json', 'set': {'slwo.x': 1}}", "Did you mean \"slow\"",
            "{'flow': 'small.flow.json', 'parameters': {'x': 1}}", "no parameter \"x\"",
            "{'document': {'format': 2}}", "format 2");
    for (Map.Entry<String, String> wrong : causes.entrySet()) {
      assertThat(refusal(400, "POST", "/v1/runs", wrong.getKey())).contains(wrong.getValue());
    }
    assertThat(refusal(404, "POST", "/v1/runs", "{'flow': 'smal.flow.json'}"))
        .contains("small.flow.json");
    assertThat(refusal(413, "POST", "/v1/runs", " ".repeat(FlowFile.MAX_BYTES + 1)))
        .contains("16 MB");
    assertThat(refusal(400, "GET", "/v1/runs?limit=0", "")).contains("1 to 500");
    assertThat(refusal(400, "GET", "/v1/trend", "")).contains("flow=");
    assertThat(get("/v1/runs").get("total").asInt()).isZero();
  }

  @Test
  void aRunReachesNothingOutsideTheWorkspace() throws Exception {
    Path outside = Files.copy(workspace.resolve(FLOW), folder.resolve("outside.flow.json"));
    Files.writeString(folder.resolve("outside.csv"), "n\n1\n");

    assertThat(refusal(404, "POST", "/v1/runs", "{'flow': '../outside.flow.json'}"))
        .contains("does not read");
    String sent =
        "{'flow': '../outside.flow.json', 'set': {'read.path': '../outside.csv'}, 'document': %s}"
            .formatted(Files.readString(outside));
    JsonNode run = Json.MAPPER.readTree(text(201, "POST", "/v1/runs?wait=60", sent));
    assertThat(run.get("problem").asString()).contains("does not read");
    assertThat(run.get("notice").asString()).contains("start at the server's workspace");
  }

  private static String operationMatching(String pattern) {
    return ApiDescription.operations().stream()
        .filter(operation -> operation.matches(pattern))
        .findAny()
        .orElse(pattern);
  }
}
