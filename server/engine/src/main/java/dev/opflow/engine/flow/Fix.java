package dev.opflow.engine.flow;

import dev.opflow.api.Suggestion;
import dev.opflow.engine.json.Json;
import java.util.List;

/** An edit that the user can accept with one click. */
public record Fix(String label, List<Change> changes) {
  /** An operator's suggestion, as an edit of its node. */
  public static Fix of(String node, Suggestion suggestion) {
    return new Fix(
        suggestion.label(),
        suggestion.settings().entrySet().stream()
            .map(
                entry ->
                    new Change(
                        List.of("nodes", node, "settings", entry.getKey()),
                        Json.tree(entry.getValue())))
            .toList());
  }
}
