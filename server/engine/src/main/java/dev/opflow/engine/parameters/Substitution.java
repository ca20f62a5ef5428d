package dev.opflow.engine.parameters;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Parameter;
import dev.opflow.engine.flow.ParameterType;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.settings.Setting;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Replaces the {@link Reference}s in one node's settings by the values of a flow's parameters. */
public final class Substitution {
  /** Beyond this, a number is written with an exponent. */
  private static final int MAX_PLAIN_SCALE = 30;

  private final Flow flow;
  private final UnaryOperator<String> paths;
  private final Allowance allowance;

  private final List<ProblemException> problems = new ArrayList<>();

  /**
   * A substitution of the values that the flow's parameters have.
   *
   * @param paths makes a path that this flow states start where the planned flow's paths do
   */
  public Substitution(Flow flow, UnaryOperator<String> paths, Allowance allowance) {
    this.flow = flow;
    this.paths = paths;
    this.allowance = allowance;
  }

  /** The settings with values in place of references, and without those that have a problem. */
  public ObjectNode fill(ObjectNode stated, List<Setting> form) {
    ObjectNode filled = Json.MAPPER.createObjectNode();
    stated.forEachEntry(
        (name, value) -> {
          try {
            filled.set(name, fill(value, Slot.of(form, name)));
          } catch (ProblemException problem) {
            problems.add(new ProblemException(name, problem.getMessage()));
          }
        });
    return filled;
  }

  /** Why settings were left out. */
  public List<ProblemException> problems() {
    return List.copyOf(problems);
  }

  /** A value as a piece of text. */
  static String spelling(Parameter parameter, JsonNode value) {
    if (value.isNull() || !value.isValueNode()) {
      throw new ProblemException(
          "The parameter \"%s\" cannot be part of a text, since its value is %s."
              .formatted(parameter.name(), Json.excerpt(value)));
    }
    if (!value.isNumber()) {
      return value.asString();
    }
    BigDecimal number = value.decimalValue().stripTrailingZeros();
    return Math.abs(number.scale()) > MAX_PLAIN_SCALE ? number.toString() : number.toPlainString();
  }

  private JsonNode fill(JsonNode value, Slot slot) {
    if (Reference.is(value, Reference.LITERAL)) {
      return slot.withPaths(value.path(Reference.LITERAL), paths);
    } else if (Reference.is(value, Reference.PARAMETER)) {
      return slot.isSql() ? joined(List.of(value), slot) : alone(value, slot);
    } else if (Reference.is(value, Reference.TEXT)) {
      return joined(parts(value.path(Reference.TEXT)), slot);
    }
    return value.isContainer() ? slot.mapParts(value, this::fill) : slot.withPaths(value, paths);
  }

  private JsonNode alone(JsonNode reference, Slot slot) {
    Parameter parameter = parameter(reference);

    if (slot.hasSqlInside()) {
      throw new ProblemException(
          "The parameter \"%s\" cannot stand for settings that hold SQL. Use it inside the SQL, as a value."
              .formatted(parameter.name()));
    }
    JsonNode value = valueOf(parameter);
    return isPlaced(parameter) ? value : slot.withPaths(value, paths);
  }

  private JsonNode joined(List<JsonNode> parts, Slot slot) {

    if (slot.isSql()) {
      return Json.tree(sql(parts));
    }
    StringBuilder text = new StringBuilder();
    for (JsonNode part : parts) {
      text.append(
          part.isString() ? part.asString() : spelling(parameter(part), valueOf(parameter(part))));
    }
    boolean startsPlaced =
        !parts.isEmpty() && parts.getFirst().isObject() && isPlaced(parameter(parts.getFirst()));
    JsonNode value = Json.tree(text.toString());
    return startsPlaced ? value : slot.withPaths(value, paths);
  }

  private String sql(List<JsonNode> parts) {
    SqlText sql = new SqlText();
    for (JsonNode part : parts) {
      if (part.isString()) {
        sql.addCode(part.asString());
      } else {
        sql.addValue(parameter(part), valueOf(parameter(part)));
      }
    }
    return sql.toString();
  }

  private static List<JsonNode> parts(JsonNode list) {
    List<JsonNode> parts = list.valueStream().toList();
    if (!list.isArray()
        || !parts.stream()
            .allMatch(part -> part.isString() || Reference.is(part, Reference.PARAMETER))) {
      throw new ProblemException(
          "\"$text\" takes a list of texts and {\"$parameter\": NAME}, not %s."
              .formatted(Json.excerpt(list)));
    }
    return parts;
  }

  private Parameter parameter(JsonNode reference) {
    JsonNode name = reference.path(Reference.PARAMETER);
    Parameter parameter = flow.parameters().get(name.stringValue(""));
    if (parameter == null) {
      throw new ProblemException(flow.noSuchParameter(name.stringValue(Json.excerpt(name))));
    }
    return parameter;
  }

  /** A parameter that stands for a setting and has no value leaves that setting at its default. */
  private JsonNode valueOf(Parameter parameter) {
    if (parameter.value().isEmpty() && parameter.type() != ParameterType.SETTING) {
      throw new ProblemException(
          "The parameter \"%s\" has no default, and needs a value.".formatted(parameter.name()));
    }
    JsonNode value = parameter.value().orElse(Json.MAPPER.nullNode());
    allowance.spend(value);
    return value;
  }

  /** Whether the paths in its value were given their start by the flow that stated them. */
  private static boolean isPlaced(Parameter parameter) {
    return parameter.type() == ParameterType.FILE || parameter.type() == ParameterType.SETTING;
  }
}
