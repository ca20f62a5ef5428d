package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.json.Json;
import dev.opflow.web.rest.RunRoutes;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.OutputFormat;
import io.vertx.json.schema.OutputUnit;
import io.vertx.json.schema.Validator;
import io.vertx.openapi.contract.OpenAPIVersion;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds requests and answers against openapi.json. */
final class ApiDescription {
  private static final String JSON = "application/json";
  private static final JsonNode DOCUMENT =
      Json.MAPPER.readTree(RunRoutes.class.getResourceAsStream("openapi.json"));

  private ApiDescription() {}

  /** Every operation, as {@code METHOD PATH}. */
  static List<String> operations() {
    List<String> operations = new ArrayList<>();
    DOCUMENT
        .get("paths")
        .forEachEntry(
            (path, item) ->
                item.propertyNames().stream()
                    .filter(key -> !key.equals("parameters"))
                    .forEach(
                        method -> operations.add(method.toUpperCase(Locale.ROOT) + " " + path)));
    return operations;
  }

  /** Checks the description itself against the schema of OpenAPI 3.1. */
  static OutputUnit validity() {
    Vertx vertx = Vertx.vertx();
    try {
      return OpenAPIVersion.V3_1
          .getRepository(vertx, "app://")
          .compose(
              schemas ->
                  OpenAPIVersion.V3_1.validateContract(
                      vertx, schemas, new JsonObject(DOCUMENT.toString())))
          .await();
    } finally {
      vertx.close().await();
    }
  }

  /** Fails unless the description foresees the request's keys, and this very answer. */
  static void check(HttpResponse<String> response, String sent) {
    URI uri = response.request().uri();
    String call = response.request().method() + " " + uri;
    JsonNode operation =
        itemOf(uri.getPath()).path(response.request().method().toLowerCase(Locale.ROOT));
    JsonNode described =
        resolved(operation.path("responses").path(Integer.toString(response.statusCode())));
    assertThat(described.has("description")).as("%s gave %d", call, response.statusCode()).isTrue();
    List<String> parameters =
        operation
            .path("parameters")
            .valueStream()
            .map(one -> resolved(one).get("name").asString())
            .toList();
    Stream.ofNullable(uri.getRawQuery())
        .flatMap(query -> Stream.of(query.split("&", -1)))
        .forEach(pair -> assertThat(parameters).as(call).contains(pair.split("=", 2)[0]));
    if (response.statusCode() < 300 && operation.path("requestBody").path("content").has(JSON)) {
      checkAgainst(operation.get("requestBody").get("content").get(JSON).get("schema"), sent);
    }
    checkBody(described.path("content"), response);
  }

  /** Fails unless the text fits one of the named schemas. */
  static void checkAs(String schema, String json) {
    checkAgainst(Json.tree(Map.of("$ref", "#/components/schemas/" + schema)), json);
  }

  private static void checkBody(JsonNode content, HttpResponse<String> response) {
    String type = response.headers().firstValue("Content-Type").orElse("").split(";", -1)[0];
    if (!content.has("*/*")) {
      assertThat(content.propertyNames()).contains(type);
      if (type.equals(JSON)) {
        checkAgainst(content.get(JSON).get("schema"), response.body());
      }
    }
  }

  private static void checkAgainst(JsonNode schema, String json) {
    ObjectNode whole = schema.deepCopy().asObject();
    whole.putObject("$defs").setAll(DOCUMENT.at("/components/schemas").deepCopy().asObject());
    forbidUndescribedFields(whole);
    String text = whole.toString().replace("#/components/schemas/", "#/$defs/");
    JsonSchemaOptions options =
        new JsonSchemaOptions()
            .setDraft(Draft.DRAFT202012)
            .setBaseUri("app://")
            .setOutputFormat(OutputFormat.Basic);
    OutputUnit verdict =
        Validator.create(JsonSchema.of(new JsonObject(text)), options)
            .validate(io.vertx.core.json.Json.decodeValue(json));
    assertThat(verdict.getValid()).as("%s%n%s", verdict.getErrors(), json).isTrue();
  }

  /**
   * Clients must put up with fields that a later release adds, but this release's are all known.
   */
  private static void forbidUndescribedFields(JsonNode schema) {
    schema.forEach(ApiDescription::forbidUndescribedFields);
    if (schema.has("properties") && !schema.has("additionalProperties")) {
      schema.asObject().put("additionalProperties", false);
    }
  }

  private static JsonNode itemOf(String path) {
    return DOCUMENT.get("paths").properties().stream()
        .filter(item -> path.matches(item.getKey().replaceAll("\\{\\w+}", "[^/:]+")))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(() -> new AssertionError(path + " is not described"));
  }

  private static JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? DOCUMENT.at(node.get("$ref").asString().substring(1)) : node;
  }
}
