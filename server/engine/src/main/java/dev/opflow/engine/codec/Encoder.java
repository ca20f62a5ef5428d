package dev.opflow.engine.codec;

import dev.opflow.api.plain.NotPlainException;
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
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes one document: {@code {"shared": [...], "value": ...}}. Derivations, steps and predictors
 * stand once in {@code shared} and are referred to by index, which also keeps long chains of steps
 * flat.
 */
final class Encoder {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final Kinds kinds;
  private final ArrayWriter arrays = new ArrayWriter();
  private final ArrayNode shared = Json.MAPPER.createArrayNode();
  private final Map<Column, Integer> knownColumns = new HashMap<>();
  private final Map<Object, Integer> derivations = new HashMap<>();
  private final IdentityHashMap<Object, Integer> declared = new IdentityHashMap<>();

  Encoder(Kinds kinds, List<Column> known) {
    this.kinds = kinds;
    for (int position = 0; position < known.size(); position++) {
      knownColumns.put(known.get(position), position);
    }
  }

  Document document(Record value) {
    JsonNode structure =
        Json.MAPPER.createObjectNode().set("shared", shared).set("value", fields(value));
    return new Document(Json.MAPPER.writeValueAsBytes(structure), arrays.toBytes());
  }

  private JsonNode encode(Object value, Type type) {
    Class<?> raw = Generics.raw(type);
    if (raw == Object.class || JsonNode.class.isAssignableFrom(raw)) {
      // Reading respells some numbers, such as 4E-4, so they are stored as they will be read.
      return Json.tree(Json.write(Json.MAPPER.readTree(Json.write(value))));
    }
    return switch (value) {
      case String text -> NODES.stringNode(text);
      case Boolean flag -> NODES.booleanNode(flag);
      case Integer _, Long _ -> NODES.numberNode(((Number) value).longValue());
      case Double _, Float _ ->
          NODES.stringNode(value.toString()); // JSON has no NaN, infinity or -0.
      case Enum<?> constant -> NODES.stringNode(constant.name());
      case Optional<?> optional -> list(optional.stream().toList(), Generics.argument(type, 0));
      case List<?> list -> list(list, Generics.argument(type, 0));
      case Object[] array -> list(List.of(array), raw.getComponentType());
      case Map<?, ?> map -> map(map, Generics.argument(type, 1));
      case Schema schema -> list(schema.columns(), Column.class);
      case Column column when knownColumns.containsKey(column) ->
          NODES.numberNode(knownColumns.get(column));
      case Derivation derivation -> share(derivations, derivation, () -> fields(derivation));
      case Record record when raw.isRecord() -> fields(record);
      case Record record when raw.isSealed() ->
          Json.MAPPER.createObjectNode().set(record.getClass().getSimpleName(), fields(record));
      case Record record -> share(declared, record, () -> withKind(record));
      default -> arrays.add(value);
    };
  }

  private JsonNode list(List<?> items, Type itemType) {
    ArrayNode json = Json.MAPPER.createArrayNode();
    items.forEach(item -> json.add(encode(item, itemType)));
    return json;
  }

  private JsonNode map(Map<?, ?> map, Type valueType) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    map.forEach(
        (key, item) -> {
          if (!(key instanceof String name)) {
            throw new NotPlainException(
                "A stored map needs texts as keys, not %s."
                    .formatted(key.getClass().getSimpleName()));
          }
          json.set(name, encode(item, valueType));
        });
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
    Kinds.Kind kind = kinds.of(record.getClass());
    return Json.MAPPER
        .createObjectNode()
        .put("operator", kind.operator())
        .put("kind", kind.name())
        .put("version", kind.version())
        .set("fields", fields(record));
  }

  private JsonNode share(Map<Object, Integer> indexes, Object value, Supplier<JsonNode> content) {
    Integer index = indexes.get(value);
    if (index == null) {
      index = shared.add(content.get()).size() - 1;
      indexes.put(value, index);
    }
    return NODES.numberNode(index);
  }
}
