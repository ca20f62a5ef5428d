package dev.opflow.api;

/** A named, typed end of a wire. */
public sealed interface Port {
  /** The usual table port. */
  OfTable TABLE = new OfTable("table", Arity.ONE);

  /** The usual model port. */
  OfModel MODEL = new OfModel("model", Arity.ONE);

  /** The name in flow files. */
  String name();

  /** How many wires an input takes. An output feeds any number. */
  Arity arity();

  /** How many wires an input takes. */
  enum Arity {
    ONE,
    OPTIONAL,
    /** One or more, in order. */
    MANY
  }

  /** A port for tables. */
  record OfTable(String name, Arity arity) implements Port {}

  /** A port for models. */
  record OfModel(String name, Arity arity) implements Port {}
}
