package dev.opflow.data.files.json;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Turns a single object that holds a table by column, as data frames write it, into rows. */
final class ByColumn {
  private static final JsonMapper MAPPER =
      JsonMapper.builder(JsonFile.FACTORY.rebuild().build()).build();

  private ByColumn() {}

  /** The rows of the object that comes next. Any other object is one row. */
  static JsonParser asRows(JsonParser json) {
    JsonNode table = MAPPER.readTree(json);
    Map<String, ObjectNode> rows = new LinkedHashMap<>();
    if (isSplit(table)) {
      for (JsonNode cells : table.get("data")) {
        ObjectNode row = MAPPER.createObjectNode();
        IntStream.range(0, cells.size())
            .forEach(i -> row.set(table.get("columns").get(i).asString(), cells.get(i)));
        rows.put(String.valueOf(rows.size()), row);
      }
    } else if (isByColumn(table)) {
      table.forEachEntry(
          (name, column) ->
              cells(column)
                  .forEach(
                      (key, cell) ->
                          rows.computeIfAbsent(key, _ -> MAPPER.createObjectNode())
                              .set(name, cell)));
    } else {
      return table.traverse(ObjectReadContext.empty());
    }
    return MAPPER.createArrayNode().addAll(rows.values()).traverse(ObjectReadContext.empty());
  }

  /** Whether it is {"columns": [names], "data": [[cells]]}. */
  private static boolean isSplit(JsonNode table) {
    JsonNode names = table.path("columns");
    return names.isArray()
        && names.valueStream().allMatch(JsonNode::isValueNode)
        && table.path("data").isArray()
        && table
            .get("data")
            .valueStream()
            .allMatch(row -> row.isArray() && row.size() == names.size());
  }

  /** Whether each key has a list of cells, or an object of cells by row number, all of one size. */
  private static boolean isByColumn(JsonNode table) {
    return table.valueStream().map(JsonNode::size).distinct().count() == 1
        && table
            .valueStream()
            .allMatch(
                column ->
                    column.isArray()
                        || (column.isObject()
                            && column.propertyNames().stream()
                                .allMatch(key -> key.matches("\\d+"))));
  }

  private static Map<String, JsonNode> cells(JsonNode column) {
    Map<String, JsonNode> cells = new LinkedHashMap<>();
    if (column.isArray()) {
      column.forEach(cell -> cells.put(String.valueOf(cells.size()), cell));
    } else {
      column.forEachEntry(cells::put);
    }
    return cells;
  }
}
