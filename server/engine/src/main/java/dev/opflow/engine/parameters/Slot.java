package dev.opflow.engine.parameters;

import dev.opflow.api.settings.Variant;
import dev.opflow.api.settings.Widget;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingType;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A place for a value in a form: a setting, or a part of one.
 *
 * @param setting the innermost setting that it belongs to, if the form has one
 */
public record Slot(SettingType accepts, Optional<Setting> setting) {
  private static final Slot UNKNOWN = new Slot(new SettingType.Anything(), Optional.empty());

  /** The place of a setting in a form. */
  public static Slot of(List<Setting> form, String name) {
    return form.stream()
        .filter(setting -> setting.name().equals(name))
        .findFirst()
        .map(Slot::of)
        .orElse(UNKNOWN);
  }

  private static Slot of(Setting setting) {
    return new Slot(setting.accepts(), Optional.of(setting));
  }

  /** Whether text in this place is SQL. */
  public boolean isSql() {
    return setting.flatMap(Setting::widget).equals(Optional.of(Widget.Kind.SQL));
  }

  /** A value for this place, with each path in it changed. */
  public JsonNode withPaths(JsonNode value, UnaryOperator<String> change) {
    if (value.isContainer()) {
      return mapParts(value, (part, slot) -> slot.withPaths(part, change));
    }
    boolean isPath = item().accepts() instanceof SettingType.FilePath;
    return isPath && !value.stringValue("").isEmpty()
        ? Json.tree(change.apply(value.asString()))
        : value;
  }

  /** A list or an object for this place, with each of its parts changed in its own place. */
  JsonNode mapParts(JsonNode container, BiFunction<JsonNode, Slot, JsonNode> change) {
    if (container.isArray()) {
      ArrayNode list = Json.MAPPER.createArrayNode();
      container.forEach(part -> list.add(change.apply(part, item())));
      return list;
    }
    ObjectNode object = Json.MAPPER.createObjectNode();
    container.forEachEntry(
        (key, part) -> object.set(key, change.apply(part, member(container, key))));
    return object;
  }

  boolean hasSqlInside() {
    return settingsInside().map(Slot::of).anyMatch(slot -> slot.isSql() || slot.hasSqlInside());
  }

  /** The place of a list's items. One value alone counts as a list of one. */
  Slot item() {
    return accepts instanceof SettingType.ListOf(SettingType item) ? new Slot(item, setting) : this;
  }

  /** The place of one key of an object that stands here. */
  Slot member(JsonNode object, String key) {
    return switch (item().accepts()) {
      case SettingType.MapOf map -> new Slot(map.value(), setting);
      case SettingType.OneOf(List<SettingType.Alternative> kinds) ->
          kinds.stream()
              .filter(kind -> kind.value().equals(object.path(Variant.KEY).stringValue("")))
              .findFirst()
              .map(kind -> of(kind.settings(), key))
              .orElseGet(() -> of(settingsInside().toList(), key));
      default -> of(settingsInside().toList(), key);
    };
  }

  private Stream<Setting> settingsInside() {
    return switch (accepts) {
      case SettingType.Group(List<Setting> settings) -> settings.stream();
      case SettingType.OneOf(List<SettingType.Alternative> kinds) ->
          kinds.stream().flatMap(kind -> kind.settings().stream());
      case SettingType.ListOf(SettingType item) -> new Slot(item, setting).settingsInside();
      case SettingType.MapOf map -> new Slot(map.value(), setting).settingsInside();
      default -> Stream.empty();
    };
  }
}
