package dev.opflow.engine.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.opflow.api.plain.Records;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * What {@link Json#tree} gives, for plain records that a process writes once. Jackson first studies
 * each class, which for a run's record takes a fresh process 40 ms.
 */
public final class PlainTree {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private PlainTree() {}

  /**
   * The tree of a value that is made of records, lists, maps, optionals, trees and simple values.
   */
  public static JsonNode of(Object value) {
    return switch (value) {
      case JsonNode tree -> tree;
      case String text -> NODES.stringNode(text);
      case Boolean flag -> NODES.booleanNode(flag);
      case Integer _, Long _ -> NODES.numberNode(((Number) value).longValue());
      case Double number ->
          Double.isFinite(number) ? NODES.numberNode(BigDecimal.valueOf(number)) : NODES.nullNode();
      case Enum<?> constant ->
          NODES.stringNode(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'));
      case Optional<?> optional -> optional.map(PlainTree::of).orElse(NODES.nullNode());
      case List<?> items -> NODES.arrayNode().addAll(items.stream().map(PlainTree::of).toList());
      case Map<?, ?> members -> objectOf(members);
      case Record record -> objectOf(fieldsOf(record));
      default -> throw new IllegalArgumentException(value.getClass().getName() + " is not plain");
    };
  }

  private static ObjectNode objectOf(Map<?, ?> members) {
    ObjectNode object = NODES.objectNode();
    members.forEach((name, member) -> object.set(name.toString(), of(member)));
    return object;
  }

  private static Map<String, Object> fieldsOf(Record record) {
    boolean omitsAbsent = record.getClass().isAnnotationPresent(JsonInclude.class);
    Map<String, Object> fields = new LinkedHashMap<>();
    Iterator<Object> values = Records.values(record).iterator();
    for (RecordComponent component : Records.components(record.getClass())) {
      Object value = values.next();
      if (!omitsAbsent || !Optional.empty().equals(value)) {
        fields.put(component.getName(), value);
      }
    }
    return fields;
  }
}
