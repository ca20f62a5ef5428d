package dev.opflow.engine.flow;

import dev.opflow.engine.json.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The one kind of edit: sets the value at a path of keys in the flow file, or removes it if the
 * value is null. Objects on the way are created as needed.
 */
public record Change(List<String> path, JsonNode value) {
  /** Makes the change. A key that exists keeps its place. */
  public void applyTo(ObjectNode document) {
    if (path.isEmpty() || path.size() > Json.MAX_DEPTH / 2) {
      throw new InvalidFlowException("An edit must name a key of the flow file.");
    }
    ObjectNode parent = document;
    for (String key : path.subList(0, path.size() - 1)) {
      if (parent.get(key) instanceof ObjectNode child) {
        parent = child;
      } else if (value.isNull()) {
        return;
      } else {
        parent = parent.putObject(key);
      }
    }
    if (value.isNull()) {
      parent.remove(path.getLast());
    } else {
      parent.set(path.getLast(), value.deepCopy());
    }
  }
}
