package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Timeout(60)
class PredictingTest extends ServingServer {
  private static final String ROW =
      "'island': 'Torgersen', 'bill_length_mm': 39.1, 'bill_depth_mm': 18.7, 'flipper_length_mm': 181, 'body_mass_g': 3750, 'sex': 'male', 'year': 2007";

  @Test
  void rawRowsGetTheCanvassAnswersAloneTogetherAndInAnyForm() throws IOException {
    trainPenguins("");
    publish("penguins");
    JsonNode canvas = Json.MAPPER.readTree(workspace.resolve("canvas.json"));
    List<ObjectNode> rows = new ArrayList<>();
    canvas.forEach(row -> rows.add(raw(row)));

    JsonNode together =
        post("penguins", Json.write(Map.of("instances", rows))).body().path("predictions");
    // A caller's fraction in a column of integers must not change how the others' are divided.
    List<CompletableFuture<Reply>> alone = new ArrayList<>();
    for (ObjectNode row : rows.subList(0, 60)) {
      alone.add(postSoon("penguins", Json.write(Map.of("instances", List.of(row)))));
      var _ =
          postSoon("penguins", one(ROW.replace("181", alone.size() % 2 == 0 ? "181.5" : "'x'")));
    }

    assertThat(together).hasSize(344);
    for (int row = 0; row < rows.size(); row++) {
      assertSame(together.get(row), canvas.get(row));
    }
    for (int row = 0; row < alone.size(); row++) {
      assertSame(alone.get(row).join().first(), canvas.get(row));
    }
    for (String form :
        List.of(
            "{'instances': [['Torgersen', 39.1, 18.7, 181, 3750, 'male', 2007]]}",
            "{'signature_name': '', 'instances': [['Torgersen', '39.1', 18.7, '181', 3750.0, 'male', 2.007e3]]}",
            "\uFEFF" + one("'year': 2007, " + ROW.replace(", 'year': 2007", "")))) {
      assertSame(post("penguins", form).first(), canvas.get(0));
    }
    assertSame(
        post("penguins", "{'instances': [['Torgersen', NaN, null, '', 'NA', 'NA', 2007]]}").first(),
        canvas.get(3));
  }

  @Test
  void extraKeysComeBackAndAnUnseenCategoryIsReported() throws IOException {
    trainPenguins("");
    publish("penguins");

    Reply reply =
        post(
            "penguins",
            one(
                "'id': '007', 'big': 12345678901234567890.10, 'tags': [{'a': null}], 'prediction': 'mine', "
                    + ROW.replace("Torgersen", "Anvers")));

    assertThat(reply.first().toString())
        .startsWith("{\"id\":\"007\",\"big\":12345678901234567890.1")
        .contains("\"tags\":[{\"a\":null}],\"prediction_1\":\"mine\",\"prediction\":\"");
    assertThat(reply.body().path("unseen")).hasToString("{\"island\":{\"Anvers\":1}}");
    assertThat(reply.body().at("/notices/0/message").asString()).contains("island", "Anvers");
    assertThat(post("penguins", one(ROW)).body().propertyNames()).containsExactly("predictions");
    assertThat(post("penguins", "{'instances': []}").body()).hasToString("{\"predictions\":[]}");
  }

  @Test
  void whatStoodForAMissingValueInTrainingDoesSoInARequest() throws IOException {
    Files.writeString(workspace.resolve("data/n.csv"), "n,y\n1,1\n2,2\n-999,9\n3,3\n");
    run(
        """
        'read': {'operator': 'read-file', 'settings': {'path': 'data/n.csv', 'missing': ['-999']}},
        'roles': {'operator': 'set-roles', 'inputs': {'table': 'read'}, 'settings': {'label': 'y'}},
        'learn': {'operator': 'mlp-regressor', 'inputs': {'table': 'roles'},
                  'settings': {'preset': 'textbook', 'hidden': [8], 'maxIterations': 5}}""");
    publish("marked");

    assertThat(post("marked", one("'n': -999")).first())
        .isEqualTo(post("marked", one("'n': null")).first())
        .isNotEqualTo(post("marked", one("'n': -998")).first());
  }

  @Test
  void aBadRequestIsToldItsFault() throws IOException {
    trainPenguins("");
    publish("penguins");
    Map<String, String> faults = new LinkedHashMap<>();
    faults.put(one(ROW.replace("3750", "'heavy'")), "\"body_mass_g\", \"heavy\"");
    faults.put(
        one(ROW.replace("'island'", "'Island'")),
        "Instance 1 lacks the column \"island\", which the model needs. It has \"Island\" instead.");
    faults.put(
        "{'instances': [{%s}, {'sex': null}]}".formatted(ROW), "Instance 2 lacks the columns");
    faults.put(
        one(ROW.replace("3750", "[3750]")), "a list or an object in the column \"body_mass_g\"");
    faults.put("{'instances': [['Dream', 39]]}", "has 2 values, but the model takes 7");
    faults.put("{'instances': [7]}", "has 1 value, but the model takes 7");
    faults.put(one(ROW + ", 'sex': 'female'"), "sex");
    faults.put("{'instances': [{", "not valid JSON at line 1");
    faults.put("island=Dream", "not valid JSON");
    faults.put(one("'deep': " + "[".repeat(200)), "not valid JSON");
    for (String body : List.of("", "[]", "{'inputs': {}}", "{'instances': {}}", one(ROW) + "{}")) {
      faults.put(body, "a list of rows under \"instances\"");
    }

    faults.forEach(
        (body, message) -> {
          Reply reply = post("penguins", body);
          assertThat(reply.status()).as(body).isEqualTo(400);
          assertThat(reply.error()).contains(message).doesNotContain("Feature", "Source", "`");
        });
    assertThat(post("pengwins", one(ROW)))
        .returns(404, Reply::status)
        .returns("No model \"pengwins\" is served. Did you mean \"penguins\"?", Reply::error);
    for (String path : List.of("/v1/models", "/v1/models/penguins/metadata", "/api/served")) {
      assertThat(ask(request(path)).join().status()).isEqualTo(401);
    }
  }

  @Test
  void theListStatusAndMetadataHaveTheShapesOfBothProtocols() throws IOException {
    trainPenguins("");
    publish("企鹅");

    JsonNode status = call("GET", "/v1/models/企鹅").body();
    JsonNode metadata = call("GET", "/v1/models/企鹅/metadata").body();

    assertThat(served()).hasToString("[\"企鹅\"]");
    assertThat(post("企鹅", one(ROW)).status()).isEqualTo(200);
    assertThat(status.toString()).startsWith("{\"name\":\"企鹅\",\"ready\":true");
    assertThat(status.path("model_version_status"))
        .hasToString(
            "[{'version':'1','state':'AVAILABLE','status':{'error_code':'OK','error_message':''}}]"
                .replace('\'', '"'));
    JsonNode signature = metadata.at("/metadata/signature_def/signature_def/serving_default");
    assertThat(signature.at("/inputs/year/dtype").asString()).isEqualTo("DT_INT64");
    assertThat(signature.at("/outputs/probabilities/tensor_shape/dim/1/size").asString())
        .isEqualTo("3");
    assertThat(metadata.at("/metadata/opflow/inputs/0"))
        .hasToString("{\"name\":\"island\",\"type\":\"text\"}");
  }

  @Test
  void aRequestPastALimitIsRefused() throws IOException {
    trainStubborn(5, "");
    publish("m");
    byte[] tooLarge = new byte[(16 << 20) + 1];
    HttpRequest.Builder request = authorised("/v1/models/m:predict");

    assertThat(post("m", "{'instances': [%s1]}".formatted("1,".repeat(9_999))).status())
        .isEqualTo(200);
    assertThat(post("m", "{'instances': [%s1]}".formatted("1,".repeat(10_000))))
        .returns(413, Reply::status)
        .matches(reply -> reply.error().contains("up to 10,000 instances"));
    for (HttpRequest.BodyPublisher body :
        List.of(
            HttpRequest.BodyPublishers.ofByteArray(tooLarge),
            HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(tooLarge)))) {
      assertThat(ask(request.POST(body)).join())
          .returns(413, Reply::status)
          .matches(reply -> reply.error().contains("up to 16 MB"));
    }
    assertThat(answerOf("m")).isEqualTo(5);
  }

  @Test
  void aSlowOrBrokenModelHoldsUpNothingElse() throws Exception {
    trainStubborn(5, "");
    publish("slow");
    publish("other");

    CompletableFuture<Reply> large = postSoon("slow", "{'instances': [13]}" + " ".repeat(40_000));
    CompletableFuture<Reply> small;
    try {
      Stubborn.WAITING.acquire();
      assertThat(answerOf("slow")).isEqualTo(5);
      small = postSoon("slow", "{'instances': [13]}");
      Stubborn.WAITING.acquire();
      assertThat(answerOf("other")).isEqualTo(5);
      assertThat(served()).hasSize(2);
    } finally {
      Stubborn.RELEASE.release(2);
    }

    assertThat(List.of(large.join().status(), small.join().status())).containsOnly(200);
    assertThat(post("slow", "{'instances': [66]}"))
        .returns(500, Reply::status)
        .matches(reply -> reply.error().contains("faults.log"));
    assertThat(answerOf("slow")).isEqualTo(5);
  }

  private static String one(String members) {
    return "{'instances': [{%s}]}".formatted(members);
  }

  private static ObjectNode raw(JsonNode scored) {
    return ((ObjectNode) scored.deepCopy())
        .retain(
            "island",
            "bill_length_mm",
            "bill_depth_mm",
            "flipper_length_mm",
            "body_mass_g",
            "sex",
            "year");
  }

  private static void assertSame(JsonNode answer, JsonNode canvas) {
    assertThat(answer.path("prediction")).isEqualTo(canvas.path("prediction"));
    assertThat(answer.path("confidence").asDouble())
        .isEqualTo(canvas.path("confidence").asDouble());
    for (String name : List.of("Adelie", "Chinstrap", "Gentoo")) {
      assertThat(answer.path("probabilities").path(name).asDouble())
          .isEqualTo(canvas.path("probability_" + name).asDouble());
    }
  }
}
