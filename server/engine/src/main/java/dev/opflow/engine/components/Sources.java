package dev.opflow.engine.components;

import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.flow.Address;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * All that flattening reads, so that a search can flatten again without touching a file.
 *
 * @param tried settings in place of the stated ones, by flattened address
 */
record Sources(
    Catalog catalog,
    Component planned,
    List<Examples.Feeder> feeders,
    Map<Address, JsonNode> tried) {
  Sources with(Map<Address, JsonNode> settings) {
    Map<Address, JsonNode> all = new LinkedHashMap<>(tried);
    all.putAll(settings);
    return new Sources(catalog, planned, feeders, all);
  }
}
