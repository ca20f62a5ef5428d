package dev.opflow.engine.codec;

import dev.opflow.api.plain.Records;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Schema;
import dev.opflow.engine.json.Generics;
import dev.opflow.engine.json.Json;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes one document: {@code {"shared": [...], "value": ...}}. Derivations, steps and predictors
 * stand once in {@code shared} and are referred to by index, which also keeps long chains of steps
 * flat.
 */
final class Encoder {
  private final Map<Class<?>, Codec.Kind> kinds;
  private final ArrayNode shared = Json.MAPPER.createArrayNode();
  private final Map<Object, Integer> derivations = new HashMap<>();
  private final IdentityHashMap<Object, Integer> declared = new IdentityHashMap<>();

  Encoder(Map<Class<?>, Codec.Kind> kinds) {
    this.kinds = kinds;
  }

  JsonNode document(Record value) {
    return Json.MAPPER.createObjectNode().set("shared", shared).set("value", fields(value));
  }

  private JsonNode encode(Object value, Type type) {
    Class<?> raw = Generics.raw(type);
    if (raw == Object.class || JsonNode.class.isAssignableFrom(raw)) {
      // Reading respells some numbers, such as 4E-4, so they are stored as they will be read.
      return Json.tree(Json.write(Json.MAPPER.readTree(Json.write(value))));
    }
    return switch (value) {
      case String _, Boolean _, Integer _, Long _ -> Json.tree(value);
      case Double _, Float _ -> Json.tree(value.toString()); // JSON has no NaN, infinity or -0.
      case Enum<?> constant -> Json.tree(constant.name());
      case Optional<?> optional -> list(optional.stream().toList(), Generics.argument(type, 0));
      case List<?> list -> list(list, Generics.argument(type, 0));
      case Object[] array -> list(List.of(array), raw.getComponentType());
      case Map<?, ?> map -> map(map, Generics.argument(type, 1));
      case Schema schema -> list(schema.columns(), Column.class);
      case Derivation derivation -> share(derivations, derivation, () -> fields(derivation));
      case Record record when raw.isRecord() -> fields(record);
      case Record record when raw.isSealed() ->
          Json.MAPPER.createObjectNode().set(record.getClass().getSimpleName(), fields(record));
      case Record record -> share(declared, record, () -> withKind(record));
      default -> Json.tree(PrimitiveArrays.toBytes(value));
    };
  }

  private JsonNode list(List<?> items, Type itemType) {
    ArrayNode json = Json.MAPPER.createArrayNode();
    items.forEach(item -> json.add(encode(item, itemType)));
    return json;
  }

  private JsonNode map(Map<?, ?> map, Type valueType) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    map.forEach((key, item) -> json.set((String) key, encode(item, valueType)));
    return json;
  }

  private ObjectNode fields(Record record) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    Iterator<Object> values = Records.values(record).iterator();
    for (RecordComponent component : Records.components(record.getClass())) {
      json.set(component.getName(), encode(values.next(), component.getGenericType()));
    }
    return json;
  }

  private JsonNode withKind(Record record) {
    Codec.Kind kind = kinds.get(record.getClass());
    if (kind == null) {
      throw new IllegalArgumentException(
          record.getClass().getSimpleName()
              + " must be nested in its operator, or named in @Describe(stores = ...)");
    }
    return Json.MAPPER
        .createObjectNode()
        .put("operator", kind.operator())
        .put("kind", kind.kind())
        .put("version", kind.version())
        .set("fields", fields(record));
  }

  private JsonNode share(Map<Object, Integer> indexes, Object value, Supplier<JsonNode> content) {
    Integer index = indexes.get(value);
    if (index == null) {
      index = shared.add(content.get()).size() - 1;
      indexes.put(value, index);
    }
    return Json.tree(index);
  }
}
