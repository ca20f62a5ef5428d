package dev.opflow.engine.flow;

import dev.opflow.engine.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The keys of one object of a flow file, and who is told what is wrong with them. */
record Fields(JsonNode json, Consumer<String> complaints) {
  void report(String message) {
    complaints.accept(message);
  }

  void allowOnly(List<String> keys) {
    json.propertyNames().stream()
        .filter(key -> !keys.contains(key))
        .forEach(
            key -> report("The key \"%s\" is unknown.%s".formatted(key, Nearest.hint(key, keys))));
  }

  Optional<JsonNode> get(String key, Predicate<JsonNode> fits, String expected) {
    Optional<JsonNode> value = json.hasNonNull(key) ? Optional.of(json.get(key)) : Optional.empty();
    value
        .filter(fits.negate())
        .ifPresent(
            wrong ->
                report("\"%s\" must be %s, not %s.".formatted(key, expected, Json.excerpt(wrong))));
    return value.filter(fits);
  }

  Optional<String> text(String key) {
    return get(key, JsonNode::isString, "text").map(JsonNode::asString);
  }

  Fields inside(String key) {
    return new Fields(object(key), complaints);
  }

  ObjectNode object(String key) {
    return get(key, JsonNode::isObject, "an object")
        .map(ObjectNode.class::cast)
        .orElseGet(Json.MAPPER::createObjectNode);
  }
}
