package dev.opflow.engine.flow;

import dev.opflow.engine.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Checks the shape of a flow file's JSON. Whether its nodes make sense is the planner's business.
 */
final class FlowReader {
  static final int FORMAT = 1;
  static final long DEFAULT_SEED = 42;
  static final int MAX_NODES = 2_000;

  private static final List<String> FLOW_KEYS =
      List.of(
          "format",
          "name",
          "description",
          "seed",
          "component",
          "parameters",
          "nodes",
          "layout",
          "notes");
  private static final List<String> NODE_KEYS =
      List.of("operator", "version", "title", "bypass", "inputs", "settings");

  private final List<Problem> problems = new ArrayList<>();

  private FlowReader() {}

  static Flow read(ObjectNode document) {
    checkFormat(document.path("format"));
    FlowReader reader = new FlowReader();
    Flow flow = reader.flow(reader.fields(document, Problem::ofFlow));
    if (!reader.problems.isEmpty()) {
      throw new InvalidFlowException(reader.problems);
    }
    return flow;
  }

  private static void checkFormat(JsonNode format) {
    if (!format.canConvertToInt() || format.asInt() < 1) {
      throw new InvalidFlowException(
          "This is not a flow file: it lacks \"format\": %d.".formatted(FORMAT));
    }
    if (format.asInt() > FORMAT) {
      throw new InvalidFlowException(
          "The flow file has format %s, and this Opflow reads up to format %d. Update Opflow."
              .formatted(format, FORMAT));
    }
  }

  private Flow flow(Fields fields) {
    fields.allowOnly(FLOW_KEYS);
    fields.text("description");
    fields.object("layout");
    fields.object("notes");
    ObjectNode stated = fields.object("nodes");
    if (stated.size() > MAX_NODES) {
      throw new InvalidFlowException(
          "The flow has %d nodes, and the limit is %d.".formatted(stated.size(), MAX_NODES));
    }
    Map<String, Node> nodes = new LinkedHashMap<>();
    stated.forEachEntry(
        (id, node) ->
            nodes.put(id, node(id, fields(node, message -> Problem.ofNode(id, message)))));
    long seed =
        fields
            .get("seed", JsonNode::canConvertToLong, "a whole number")
            .map(JsonNode::asLong)
            .orElse(DEFAULT_SEED);
    return new Flow(
        fields.text("name").orElse(""), seed, nodes, ParameterReader.read(fields), example(fields));
  }

  private static Optional<Example> example(Fields flow) {
    Fields component = flow.inside("component");
    component.allowOnly(List.of("example"));
    Fields example = component.inside("example");
    example.allowOnly(List.of("flow", "node"));
    Optional<String> node = example.text("node");
    return example.text("flow").flatMap(file -> node.map(id -> new Example(file, id)));
  }

  private Fields fields(JsonNode json, Function<String, Problem> place) {
    return new Fields(json, message -> problems.add(place.apply(message)));
  }

  private Node node(String id, Fields fields) {
    if (id.isBlank() || id.contains(".")) {
      fields.report(
          "A node's name may not be empty or hold a dot, which separates it from a port.");
    }
    if (id.indexOf(NodeIds.SEPARATOR) >= 0) {
      fields.report("A node's name may not hold a slash, which leads into a component.");
    }
    fields.allowOnly(NODE_KEYS);
    fields.text("title");
    if (!fields.json().hasNonNull("operator")) {
      fields.report("The node must be an object that names its \"operator\".");
    }
    return new Node(
        id,
        fields.text("operator").orElse(""),
        fields
            .get("version", JsonNode::canConvertToInt, "a whole number")
            .map(JsonNode::asInt)
            .orElse(1),
        inputs(fields),
        fields.object("settings"),
        fields
            .get("bypass", JsonNode::isBoolean, "true or false")
            .map(JsonNode::asBoolean)
            .orElse(false));
  }

  private static Map<String, List<String>> inputs(Fields fields) {
    Map<String, List<String>> inputs = new LinkedHashMap<>();
    fields
        .object("inputs")
        .forEachEntry(
            (port, value) -> {
              List<JsonNode> wires =
                  value.isArray() ? value.valueStream().toList() : List.of(value);
              if (wires.stream().allMatch(FlowReader::isWire)) {
                inputs.put(port, wires.stream().map(JsonNode::asString).toList());
              } else if (!value.isNull()) {
                fields.report(
                    "The input \"%s\" must be \"NODE\" or \"NODE.PORT\", not %s."
                        .formatted(port, Json.excerpt(value)));
              }
            });
    return inputs;
  }

  /** No wire reaches into a component but by its ports. */
  private static boolean isWire(JsonNode wire) {
    return wire.isString() && wire.asString().indexOf(NodeIds.SEPARATOR) < 0;
  }
}
