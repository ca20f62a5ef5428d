package dev.opflow.engine.parameters;

import dev.opflow.engine.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A parameter in a setting of a node.
 *
 * @param slot where in the setting it stands
 */
public record Use(String parameter, String setting, Slot slot, Extent extent) {
  /** How much of the setting a parameter decides. */
  public enum Extent {
    SETTING,
    /** An item of a list, or a field of a record. */
    VALUE,
    /** A piece of a text, or a value in SQL. */
    PIECE
  }

  /** The parameters that a node's settings name, whether or not they exist. */
  public static List<Use> in(ObjectNode settings, List<Setting> form) {
    List<Use> uses = new ArrayList<>();
    settings.forEachEntry(
        (name, value) -> collect(value, name, Slot.of(form, name), Extent.SETTING, uses));
    return uses;
  }

  private static void collect(
      JsonNode value, String setting, Slot slot, Extent extent, List<Use> uses) {
    if (Reference.is(value, Reference.PARAMETER)) {
      String parameter = value.path(Reference.PARAMETER).stringValue("");
      uses.add(new Use(parameter, setting, slot, slot.isSql() ? Extent.PIECE : extent));
    } else if (Reference.is(value, Reference.TEXT)) {
      value.path(Reference.TEXT).forEach(part -> collect(part, setting, slot, Extent.PIECE, uses));
    } else if (value.isArray()) {
      value.forEach(item -> collect(item, setting, slot.item(), Extent.VALUE, uses));
    } else if (value.isObject() && !Reference.is(value, Reference.LITERAL)) {
      value.forEachEntry(
          (key, member) -> collect(member, setting, slot.member(value, key), Extent.VALUE, uses));
    }
  }
}
