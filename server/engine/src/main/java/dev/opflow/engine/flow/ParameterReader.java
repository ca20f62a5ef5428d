package dev.opflow.engine.flow;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the declarations under a flow file's {@code parameters}. */
final class ParameterReader {
  static final int MAX_PARAMETERS = 200;

  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_-]*");
  private static final List<String> KEYS = List.of("type", "default", "label", "help", "choices");
  private static final List<String> TYPES =
      Stream.of(ParameterType.values()).map(ParameterType::toString).toList();

  private ParameterReader() {}

  static Map<String, Parameter> read(Fields flow) {
    ObjectNode stated = flow.object("parameters");
    if (stated.size() > MAX_PARAMETERS) {
      throw new InvalidFlowException(
          "The flow has %d parameters, and the limit is %d."
              .formatted(stated.size(), MAX_PARAMETERS));
    }
    Map<String, Parameter> parameters = new LinkedHashMap<>();
    stated.forEachEntry(
        (name, json) -> {
          Fields fields =
              new Fields(
                  json, message -> flow.report("Parameter \"%s\": %s".formatted(name, message)));
          Parameter parameter = parameter(name, fields);
          parameter.value().flatMap(parameter::objectionTo).ifPresent(flow::report);
          parameters.put(name, parameter);
        });
    return parameters;
  }

  private static Parameter parameter(String name, Fields fields) {
    if (!NAME.matcher(name).matches()) {
      fields.report("A name starts with a letter, and has only letters, digits, _ and -.");
    }
    fields.allowOnly(KEYS);
    ParameterType type = type(fields);
    return new Parameter(
        name,
        type,
        fields.text("label").orElse(""),
        fields.text("help").orElse(""),
        choices(fields, type),
        fields.get("default", _ -> true, "a value"));
  }

  private static ParameterType type(Fields fields) {
    String stated = fields.text("type").orElse("");
    if (!TYPES.contains(stated)) {
      fields.report(
          "It must be an object whose \"type\" is one of %s.".formatted(String.join(", ", TYPES)));
      return ParameterType.SETTING;
    }
    return ParameterType.valueOf(stated.toUpperCase(Locale.ROOT));
  }

  private static List<String> choices(Fields fields, ParameterType type) {
    Optional<JsonNode> stated =
        fields.get(
            "choices",
            list -> list.isArray() && list.valueStream().allMatch(JsonNode::isString),
            "a list of texts");
    if (stated.isPresent() && type != ParameterType.TEXT) {
      fields.report("Only a parameter of the type text has \"choices\".");
      return List.of();
    }
    return stated.stream().flatMap(JsonNode::valueStream).map(JsonNode::asString).toList();
  }
}
