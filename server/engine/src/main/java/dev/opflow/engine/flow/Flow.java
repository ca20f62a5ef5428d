package dev.opflow.engine.flow;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What a flow file means. Its layout and notes never affect a result, and are not here. */
public record Flow(
    String name,
    long seed,
    Map<String, Node> nodes,
    Map<String, Parameter> parameters,
    Optional<Example> example) {
  /** This flow with other nodes. */
  public Flow withNodes(Map<String, Node> newNodes) {
    return new Flow(name, seed, newNodes, parameters, example);
  }

  /** The node of that id, which must exist. */
  public Node node(String id) {
    return requireNonNull(nodes.get(id), id);
  }

  /** This flow with other values for some parameters. They are not checked. */
  public Flow withParameters(Map<String, JsonNode> values) {
    Map<String, Parameter> changed = new LinkedHashMap<>(parameters);
    values.forEach((key, value) -> changed.put(key, parameter(key).withValue(value)));
    return new Flow(name, seed, nodes, changed, example);
  }

  /** The value in force of each parameter that has one. */
  public Map<String, JsonNode> parameterValues() {
    Map<String, JsonNode> values = new LinkedHashMap<>();
    parameters.forEach(
        (key, parameter) -> parameter.value().ifPresent(value -> values.put(key, value)));
    return values;
  }

  /** Says that a parameter does not exist, and which was probably meant. */
  public String noSuchParameter(String parameterName) {
    return "The flow has no parameter \"%s\".%s"
        .formatted(parameterName, Nearest.hint(parameterName, parameters.keySet()));
  }

  /**
   * The parameter of that name.
   *
   * @throws InvalidFlowException if there is none
   */
  public Parameter parameter(String parameterName) {
    Parameter parameter = parameters.get(parameterName);
    if (parameter == null) {
      throw new InvalidFlowException(noSuchParameter(parameterName));
    }
    return parameter;
  }
}
