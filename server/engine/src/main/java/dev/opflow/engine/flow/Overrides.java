package dev.opflow.engine.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * What one run has otherwise than its flow file.
 *
 * @param set settings, by {@code NODE.SETTING}
 * @param parameters values in place of defaults, by name
 */
public record Overrides(Map<String, JsonNode> set, Map<String, JsonNode> parameters) {
  /** The flow as its file has it. */
  public static final Overrides NONE = new Overrides(Map.of(), Map.of());

  /**
   * The file as it would be with these values written into it.
   *
   * @throws InvalidFlowException for an unknown node or parameter, or a value of the wrong type
   */
  public FlowFile applyTo(FlowFile file) {
    List<Change> changes = new ArrayList<>();
    parameters.forEach(
        (name, value) -> {
          file.flow().parameter(name).check(value);
          changes.add(new Change(List.of("parameters", name, "default"), value));
        });
    set.forEach(
        (text, value) -> {
          Address address = Address.of(text);
          if (!file.flow().nodes().containsKey(address.node())) {
            throw new InvalidFlowException(
                "The flow has no node \"%s\".%s"
                    .formatted(
                        address.node(),
                        Nearest.hint(address.node(), file.flow().nodes().keySet())));
          }
          changes.add(
              new Change(List.of("nodes", address.node(), "settings", address.setting()), value));
        });
    return changes.isEmpty() ? file : file.edited(changes);
  }
}
