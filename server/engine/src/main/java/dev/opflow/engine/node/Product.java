package dev.opflow.engine.node;

import dev.opflow.api.model.Model;
import dev.opflow.api.table.Table;
import java.util.Optional;

/** What a wire carries once its node has run. */
public sealed interface Product {
  /** What planning needs to know of it. */
  Shape shape();

  /** The rows, if this is a table. */
  default Optional<Table> rows() {
    return this instanceof OfTable(Table table) ? Optional.of(table) : Optional.empty();
  }

  /** A table. */
  record OfTable(Table table) implements Product {
    @Override
    public Shape shape() {
      return new Shape.OfTable(table.schema());
    }
  }

  /** A model. */
  record OfModel(Model model) implements Product {
    @Override
    public Shape shape() {
      return Shape.OfModel.of(model);
    }
  }
}
