package dev.opflow.engine.settings;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.json.Json;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** What is said of a setting that a node states, and that its form lacks. */
public final class UnknownSetting {
  private UnknownSetting() {}

  /** The problem, which offers to rename the setting to the nearest known name, or to remove it. */
  public static ProblemException problem(String name, JsonNode value, Set<String> known) {
    JsonNode removed = Json.MAPPER.nullNode();
    Suggestion suggestion =
        Nearest.to(name, known)
            .map(
                nearest ->
                    new Suggestion(
                        "Rename it to \"%s\"".formatted(nearest),
                        Map.of(name, removed, nearest, value)))
            .orElse(new Suggestion("Remove it", Map.of(name, removed)));
    return new ProblemException(
        name,
        "There is no setting \"%s\".%s".formatted(name, Nearest.hint(name, known)),
        suggestion);
  }
}
