package dev.opflow.engine.components;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.parameters.Slot;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.UnknownSetting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns the settings of a node that uses a component into values of the component's parameters. */
final class Arguments {
  private final Component component;
  private final Flow defaults;
  private final List<ProblemException> problems = new ArrayList<>();

  Arguments(Component component, Folder folder) {
    this.component = component;
    this.defaults = defaults(component, folder);
  }

  /** A component's flow, in whose defaults the paths start where the planned flow's do. */
  static Flow defaults(Component component, Folder folder) {
    Flow flow = component.flow();
    if (folder.equals(Folder.PLANNED)) {
      return flow;
    }
    Map<String, JsonNode> placed = new LinkedHashMap<>();
    flow.parameterValues()
        .forEach(
            (name, value) ->
                placed.put(
                    name, Slot.of(component.form(), name).withPaths(value, folder::resolve)));
    return flow.withParameters(placed);
  }

  /** A problem for each stated setting that has none of the known names. */
  static Stream<ProblemException> unknown(ObjectNode settings, Set<String> known) {
    return settings.propertyNames().stream()
        .filter(name -> !known.contains(name))
        .map(name -> UnknownSetting.problem(name, settings.path(name), known));
  }

  /** The component's flow with those of the settings that are right. */
  Flow apply(ObjectNode settings) {
    unknown(settings, defaults.parameters().keySet()).forEach(problems::add);
    Map<String, JsonNode> values = new LinkedHashMap<>();
    for (Setting field : component.form()) {
      String name = field.name();
      if (settings.hasNonNull(name)) {
        defaults
            .parameter(name)
            .objectionTo(settings.path(name))
            .ifPresentOrElse(
                objection -> problems.add(new ProblemException(name, objection)),
                () -> values.put(name, settings.path(name)));
      } else if (field.required()) {
        problems.add(new ProblemException(name, "\"%s\" needs a value.".formatted(field.label())));
      }
    }
    return defaults.withParameters(values);
  }

  List<ProblemException> problems() {
    return List.copyOf(problems);
  }
}
