package dev.opflow.engine.settings;

import dev.opflow.api.settings.Widget;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * One field of an operator's form.
 *
 * @param fallback the value that an omitted setting takes, if it declares one
 */
public record Setting(
    String name,
    String label,
    String help,
    SettingType accepts,
    boolean required,
    Optional<JsonNode> fallback,
    boolean advanced,
    Optional<Dependence> shownWhen,
    Optional<Widget.Kind> widget) {

  /** Holds while another setting has one of these values; the empty text stands for no value. */
  public record Dependence(String setting, List<String> values) {}
}
