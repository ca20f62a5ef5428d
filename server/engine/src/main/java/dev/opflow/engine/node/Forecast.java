package dev.opflow.engine.node;

import dev.opflow.api.ProblemException;
import dev.opflow.api.view.View;
import dev.opflow.engine.catalog.Definition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * What planning one node found.
 *
 * @param outputs a shape for every output port, unknown where planning could not tell
 * @param inferred the values that settings take while the user leaves them open
 */
public record Forecast(
    Map<String, Shape> outputs,
    List<ProblemException> problems,
    List<Notice> notices,
    List<View> views,
    Map<String, JsonNode> inferred) {

  /** Nothing is known, but for these problems. */
  public static Forecast unknown(Definition definition, List<ProblemException> problems) {
    return new Forecast(unknownOutputs(definition), problems, List.of(), List.of(), Map.of());
  }

  static Map<String, Shape> unknownOutputs(Definition definition) {
    Map<String, Shape> outputs = new LinkedHashMap<>();
    definition.operator().outputs().forEach(port -> outputs.put(port.name(), Shape.unknown(port)));
    return outputs;
  }
}
