package dev.opflow.engine.settings;

import dev.opflow.api.plain.Records;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.api.settings.Variant;
import dev.opflow.api.table.ColumnName;
import dev.opflow.engine.json.Json;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An operator's settings: their description, and the way between JSON and the record. */
public final class SettingsForm {
  private final Class<? extends Record> type;
  private final Declaration declaration;

  /** The form of a settings record, which offers those of the {@link Variant}s that fit. */
  public SettingsForm(Class<? extends Record> type, List<Class<?>> variants) {
    this.type = type;
    this.declaration = new Declaration(variants);
  }

  /** The settings record. */
  public Class<? extends Record> type() {
    return type;
  }

  /** The fields, in order. */
  public List<Setting> settings() {
    return List.copyOf(declaration.of(type).values());
  }

  /** Reads a node's settings, and finds all that is wrong with them. */
  public Bound bind(ObjectNode stated) {
    return new Binder(declaration).bind(type, stated);
  }

  /**
   * Checks one value of a setting, apart from all other settings.
   *
   * @throws ProblemException if the setting never takes it
   */
  public void check(String name, JsonNode value) {
    new Binder(declaration).check(type, name, value);
  }

  /** Whether a setting takes a whole number, or a list of them. */
  public boolean takesWholeNumbers(String name) {
    return Optional.ofNullable(declaration.of(type).get(name))
        .map(Setting::accepts)
        .map(accepts -> accepts instanceof SettingType.ListOf(SettingType item) ? item : accepts)
        .filter(accepts -> accepts instanceof SettingType.Quantity number && number.whole())
        .isPresent();
  }

  /** Every setting that has a value, defaults included, as a flow file would state it. */
  public static ObjectNode toJson(Record settings) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    Variant variant = settings.getClass().getAnnotation(Variant.class);
    if (variant != null) {
      json.put(Variant.KEY, variant.id());
    }
    Iterator<Object> values = Records.values(settings).iterator();
    for (RecordComponent component : Records.components(settings.getClass())) {
      JsonNode value = valueToJson(values.next());
      if (Declaration.isInline(component)) {
        json.setAll((ObjectNode) value);
      } else if (!value.isNull()) {
        json.set(component.getName(), value);
      }
    }
    return json;
  }

  private static JsonNode valueToJson(@Nullable Object value) {
    return switch (value) {
      case null -> Json.MAPPER.nullNode();
      case Optional<?> optional -> valueToJson(optional.orElse(null));
      case List<?> list ->
          Json.MAPPER
              .createArrayNode()
              .addAll(list.stream().map(SettingsForm::valueToJson).toList());
      case Map<?, ?> map -> {
        ObjectNode json = Json.MAPPER.createObjectNode();
        map.forEach((key, item) -> json.set(key.toString(), valueToJson(item)));
        yield json;
      }
      case ColumnName(String name) -> Json.tree(name);
      case InputFile(String path) -> Json.tree(path);
      case OutputFile(String path) -> Json.tree(path);
      case Enum<?> constant -> Json.tree(Declaration.spelling(constant));
      case Record record -> toJson(record);
      default -> Json.tree(value);
    };
  }
}
