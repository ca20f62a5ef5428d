package dev.opflow.engine.node;

import dev.opflow.api.Port;
import dev.opflow.api.model.Signature;
import dev.opflow.api.table.Schema;
import java.util.Optional;

/** What is known of a wire's cargo without its data. */
public sealed interface Shape {
  /** A table's columns. */
  record OfTable(Schema schema) implements Shape {}

  /** A model's label and features, once they are known. */
  record OfModel(Optional<Signature> signature) implements Shape {}

  /** Nothing is known of what the port carries. */
  static Shape unknown(Port port) {
    return switch (port) {
      case Port.OfTable _ -> new OfTable(Schema.unknown());
      case Port.OfModel _ -> new OfModel(Optional.empty());
    };
  }

  /** The columns that a setting can name: a table's, or the user's own behind a model. */
  default Optional<Schema> choices() {
    return this instanceof OfModel(Optional<Signature> signature)
        ? signature.map(Signature::ownColumns)
        : columns();
  }

  /** The columns, if this is a table. */
  default Optional<Schema> columns() {
    return this instanceof OfTable(Schema schema) ? Optional.of(schema) : Optional.empty();
  }
}
