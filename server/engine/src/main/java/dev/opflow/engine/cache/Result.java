package dev.opflow.engine.cache;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Table;
import dev.opflow.engine.node.Product;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a node gave: its data, and all that can be said of it without the data. */
public record Result(Summary summary, Map<String, Product> products) {
  /** What came out of a port. */
  public Product product(String port) {
    return requireNonNull(products.get(port), port);
  }

  /** The tables, by port. */
  public Map<String, Table> tables() {
    Map<String, Table> tables = new LinkedHashMap<>();
    products.forEach((port, product) -> product.rows().ifPresent(table -> tables.put(port, table)));
    return tables;
  }
}
