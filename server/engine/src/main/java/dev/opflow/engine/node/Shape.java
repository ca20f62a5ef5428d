package dev.opflow.engine.node;

import dev.opflow.api.Port;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Signature;
import dev.opflow.api.table.Schema;
import java.util.List;
import java.util.Optional;

/** What is known of a wire's cargo without its data. */
public sealed interface Shape {
  /** A table's columns. */
  record OfTable(Schema schema) implements Shape {}

  /**
   * A model's label and features, once they are known.
   *
   * @param predictors the classes that its predictor may be of; none if that is not known
   */
  record OfModel(Optional<Signature> signature, List<Class<?>> predictors) implements Shape {
    /** The shape of a trained model. */
    public static OfModel of(Model model) {
      return new OfModel(Optional.of(model.signature()), List.of(model.predictor().getClass()));
    }
  }

  /** Nothing is known of what the port carries. */
  static Shape unknown(Port port) {
    return switch (port) {
      case Port.OfTable _ -> new OfTable(Schema.unknown());
      case Port.OfModel _ -> new OfModel(Optional.empty(), List.of());
    };
  }

  /** The columns that a setting can name: a table's, or the user's own behind a model. */
  default Optional<Schema> choices() {
    return this instanceof OfModel(Optional<Signature> signature, _)
        ? signature.map(Signature::ownColumns)
        : columns();
  }

  /** The columns, if this is a table. */
  default Optional<Schema> columns() {
    return this instanceof OfTable(Schema schema) ? Optional.of(schema) : Optional.empty();
  }
}
