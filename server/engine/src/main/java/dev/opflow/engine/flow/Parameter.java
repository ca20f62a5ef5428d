package dev.opflow.engine.flow;

import static java.util.stream.Collectors.joining;

import dev.opflow.engine.json.Json;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A named value that settings can use, and that whoever runs the flow can give.
 *
 * @param label what people see; empty if that is the name
 * @param choices the only texts that it takes; any, if there are none
 * @param value its default, until another is given
 */
public record Parameter(
    String name,
    ParameterType type,
    String label,
    String help,
    List<String> choices,
    Optional<JsonNode> value) {

  /** Why it does not take a value, if it does not. */
  public Optional<String> objectionTo(JsonNode given) {
    if (type.allows(given) && (choices.isEmpty() || choices.contains(given.asString()))) {
      return Optional.empty();
    }
    String expected =
        choices.isEmpty()
            ? type.expected()
            : choices.stream().map("\"%s\""::formatted).collect(joining(", ", "one of ", ""));
    return Optional.of(
        "The parameter \"%s\" takes %s, not %s.".formatted(name, expected, Json.excerpt(given)));
  }

  /** The value that a command line's text stands for. Where text is taken, 007 stays 007. */
  public JsonNode read(String text) {
    return type.isText() ? Json.tree(text) : Json.valueOrText(text);
  }

  /**
   * Checks a value that is given for it.
   *
   * @throws InvalidFlowException if it does not take the value
   */
  public void check(JsonNode given) {
    Optional<String> objection = objectionTo(given);
    if (objection.isPresent()) {
      throw new InvalidFlowException(objection.get());
    }
  }

  Parameter withValue(JsonNode newValue) {
    return new Parameter(name, type, label, help, choices, Optional.of(newValue));
  }
}
