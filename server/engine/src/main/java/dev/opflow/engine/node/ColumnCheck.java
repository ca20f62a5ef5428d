package dev.opflow.engine.node;

import static java.util.stream.Collectors.joining;

import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.settings.Bound;
import dev.opflow.engine.settings.SettingType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks that the columns which settings name exist in the inputs, and have a fitting type. */
final class ColumnCheck {
  /** Finding the nearest name is slow among thousands of columns, and a few examples say enough. */
  private static final int MAX_PROBLEMS = 20;

  private final ObjectNode stated;
  private final ObjectNode corrected;
  private final List<ProblemException> problems = new ArrayList<>();
  private boolean correctable = true;
  private boolean awaitsRun;

  ColumnCheck(
      Definition definition,
      ObjectNode stated,
      Inputs<Shape> inputs,
      List<Bound.Mention> mentions) {
    this.stated = stated;
    this.corrected = stated.deepCopy();
    for (Bound.Mention mention : mentions) {
      if (mention.type() instanceof SettingType.ColumnChoice choice) {
        choice
            .port()
            .or(() -> definition.mainInput().map(Port::name))
            .flatMap(port -> inputs.byPort().getOrDefault(port, List.of()).stream().findFirst())
            .flatMap(Shape::choices)
            .ifPresent(schema -> check(mention, choice, schema));
      }
    }
  }

  List<ProblemException> problems() {
    return problems;
  }

  /** The settings with the nearest name in place of each unknown one, if each has a nearest. */
  Optional<ObjectNode> corrected() {
    return correctable ? Optional.of(corrected) : Optional.empty();
  }

  /** Whether only the data can tell if some column exists. */
  boolean awaitsRun() {
    return awaitsRun;
  }

  private void check(Bound.Mention mention, SettingType.ColumnChoice choice, Schema schema) {
    if (problems.size() >= MAX_PROBLEMS) {
      correctable = false;
    } else if (schema.isPending(mention.name())) {
      awaitsRun = true;
    } else if (!schema.has(mention.name())) {
      reportUnknown(mention, schema.where(column -> fits(column, choice)).names());
    } else if (!fits(schema.column(mention.name()), choice)) {
      reportType(mention, choice, schema.column(mention.name()));
    }
  }

  private static boolean fits(Column column, SettingType.ColumnChoice choice) {
    return choice.types().isEmpty() || choice.types().contains(column.type());
  }

  private void reportUnknown(Bound.Mention mention, List<String> names) {
    String setting = mention.setting();
    String message =
        "There is no column \"%s\".%s"
            .formatted(mention.name(), Nearest.hint(mention.name(), names));
    Optional<String> nearest =
        Nearest.to(mention.name(), names).filter(_ -> isNameOrNames(stated.path(setting)));
    correctable &= nearest.isPresent();
    nearest.ifPresent(
        name -> corrected.set(setting, replace(corrected.path(setting), mention.name(), name)));
    Optional<Suggestion> suggestion =
        nearest.map(
            name ->
                new Suggestion(
                    "Use \"%s\"".formatted(name),
                    Map.of(setting, replace(stated.path(setting), mention.name(), name))));
    problems.add(new ProblemException(setting, message, suggestion.orElse(null)));
  }

  private void reportType(Bound.Mention mention, SettingType.ColumnChoice choice, Column column) {
    correctable = false;
    String allowed = choice.types().stream().map(ColumnType::toString).collect(joining(" or "));
    problems.add(
        new ProblemException(
            mention.setting(),
            "The column \"%s\" is of the type %s, and this setting takes %s."
                .formatted(column.name(), column.type(), allowed)));
  }

  private static boolean isNameOrNames(JsonNode value) {
    return value.isValueNode()
        || (value.isArray() && value.valueStream().allMatch(JsonNode::isValueNode));
  }

  private static JsonNode replace(JsonNode value, String wrong, String right) {
    if (value.isArray()) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(value.valueStream().map(item -> replace(item, wrong, right)).toList());
    }
    return value.asString().equals(wrong) ? Json.tree(right) : value;
  }
}
