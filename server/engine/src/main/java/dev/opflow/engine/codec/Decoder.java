package dev.opflow.engine.codec;

import dev.opflow.api.ProblemException;
import dev.opflow.api.plain.IfAbsent;
import dev.opflow.api.plain.Records;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Schema;
import dev.opflow.engine.json.Generics;
import dev.opflow.engine.json.Json;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Reads what {@link Encoder} wrote, guided by the declared types of the records' components. */
final class Decoder {
  private final Kinds kinds;
  private final List<Column> knownColumns;
  private final ArrayReader arrays;
  private final JsonNode document;
  private final List<Object> shared = new ArrayList<>();

  Decoder(Kinds kinds, Document encoded, List<Column> knownColumns) {
    this.knownColumns = knownColumns;
    this.kinds = kinds;
    this.arrays = new ArrayReader(encoded.arrays());
    this.document = Json.MAPPER.readTree(encoded.structure());
  }

  Object document(Class<?> type) {
    // An entry refers only to those before it.
    for (JsonNode entry : document.required("shared")) {
      shared.add(
          entry.has("kind")
              ? fields(entry.required("fields"), classOf(entry))
              : fields(entry, Derivation.class));
    }
    return fields(document.required("value"), type);
  }

  private Object decode(JsonNode json, Type type) {
    Class<?> raw = Generics.raw(type);
    if (raw == Object.class || JsonNode.class.isAssignableFrom(raw)) {
      return Json.MAPPER.readValue(json.asString(), raw);
    } else if (raw == Optional.class) {
      return list(json, Generics.argument(type, 0)).stream().findFirst();
    } else if (raw == List.class) {
      return list(json, Generics.argument(type, 0));
    } else if (raw == Map.class) {
      Map<String, Object> map = new LinkedHashMap<>();
      json.forEachEntry((key, item) -> map.put(key, decode(item, Generics.argument(type, 1))));
      return Collections.unmodifiableMap(map);
    } else if (raw == Schema.class) {
      return Schema.of(list(json, Column.class).stream().map(Column.class::cast).toList());
    } else if (raw == Column.class && json.isInt()) {
      return knownColumns.get(json.asInt());
    } else if (raw.isArray()) {
      return array(json, raw.getComponentType());
    } else if (raw == Derivation.class || (raw.isInterface() && !raw.isSealed())) {
      return raw.cast(shared.get(json.asInt()));
    } else if (raw.isRecord()) {
      return fields(json, raw);
    } else if (raw.isInterface()) {
      return variant(json, raw);
    }
    return scalar(json, raw);
  }

  private static Object scalar(JsonNode json, Class<?> raw) {
    if (raw == String.class) {
      return json.asString();
    } else if (raw == Boolean.class) {
      return json.asBoolean();
    } else if (raw == Integer.class) {
      return json.asInt();
    } else if (raw == Long.class) {
      return json.asLong();
    } else if (raw == Double.class) {
      return Double.valueOf(json.asString());
    } else if (raw == Float.class) {
      return Float.valueOf(json.asString());
    }
    return StoredNames.member(raw, json.asString());
  }

  private List<Object> list(JsonNode json, Type itemType) {
    return json.valueStream().map(item -> decode(item, itemType)).toList();
  }

  private Object array(JsonNode json, Class<?> itemType) {
    return itemType.isPrimitive()
        ? arrays.read(json, itemType)
        : list(json, itemType).toArray(size -> (Object[]) Array.newInstance(itemType, size));
  }

  private Object fields(JsonNode json, Class<?> type) {
    List<RecordComponent> components = Records.components(type);
    IdentityHashMap<Object, JsonNode> stored = new IdentityHashMap<>(components.size());
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      // To pass over one would give other predictions than the model gave when it was saved.
      stored.put(StoredNames.member(type, field.getKey()), field.getValue());
    }
    List<Object> values = new ArrayList<>();
    for (RecordComponent component : components) {
      JsonNode value = stored.get(component);
      values.add(decode(value != null ? value : ifAbsent(component), component.getGenericType()));
    }
    return Records.create(type, values);
  }

  private static JsonNode ifAbsent(RecordComponent component) {
    IfAbsent absent = component.getAnnotation(IfAbsent.class);
    if (absent == null) {
      throw new ProblemException(
          "It lacks \"%s\", which the installed operators need. Use the release of Opflow, and of each plugin, that saved it."
              .formatted(component.getName()));
    }
    return Json.MAPPER.readTree(absent.value());
  }

  private Object variant(JsonNode json, Class<?> sealed) {
    String name = json.propertyNames().iterator().next();
    return fields(json.required(name), (Class<?>) StoredNames.member(sealed, name));
  }

  private Class<?> classOf(JsonNode entry) {
    return kinds.classOf(
        new Kinds.Kind(
            entry.required("operator").asString(),
            entry.required("kind").asString(),
            entry.required("version").asInt()));
  }
}
