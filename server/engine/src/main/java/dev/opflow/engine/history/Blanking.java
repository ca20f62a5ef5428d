package dev.opflow.engine.history;

import dev.opflow.api.JdbcPasswords;
import dev.opflow.engine.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * Keeps passwords out of records. A flow with one in a database's address is refused, but that run
 * is recorded too, and would keep the password long after the user has taken it out of the flow.
 */
final class Blanking {
  private Blanking() {}

  static Map<String, JsonNode> withoutPasswords(Map<String, JsonNode> values) {
    Map<String, JsonNode> blanked = new LinkedHashMap<>();
    values.forEach((name, value) -> blanked.put(name, withoutPasswords(value)));
    return blanked;
  }

  static JsonNode withoutPasswords(JsonNode value) {
    if (value.isObject()) {
      Map<String, JsonNode> fields = new LinkedHashMap<>();
      value.forEachEntry(fields::put);
      return Json.MAPPER.createObjectNode().setAll(withoutPasswords(fields));
    }
    if (value.isArray()) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(value.valueStream().map(Blanking::withoutPasswords).toList());
    }
    String text = value.isString() ? value.asString() : "";
    return text.matches("(?is)\\s*jdbc:.*")
        ? StringNode.valueOf(JdbcPasswords.hide(text, text))
        : value;
  }
}
