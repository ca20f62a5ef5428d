package dev.opflow.engine.components;

import dev.opflow.api.Port;
import dev.opflow.engine.catalog.Cargo;
import dev.opflow.engine.flow.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of node that are a component's ports. They are gone before anything runs. */
public enum Terminal {
  TABLE_INPUT("table-input", Cargo.TABLE, true),
  MODEL_INPUT("model-input", Cargo.MODEL, true),
  TABLE_OUTPUT("table-output", Cargo.TABLE, false),
  MODEL_OUTPUT("model-output", Cargo.MODEL, false);

  /** The one setting, which names the port. */
  public static final String NAME = "name";

  private static final Map<String, Terminal> BY_OPERATOR =
      Stream.of(values()).collect(Collectors.toUnmodifiableMap(Terminal::operator, kind -> kind));

  private final String operator;
  private final Cargo cargo;
  private final boolean isInput;

  Terminal(String operator, Cargo cargo, boolean isInput) {
    this.operator = operator;
    this.cargo = cargo;
    this.isInput = isInput;
  }

  /** The kind of port that a node is, if it is one. */
  public static Optional<Terminal> of(Node node) {
    return Optional.ofNullable(BY_OPERATOR.get(node.operator()));
  }

  /** What a flow file gives as the node's operator. */
  public String operator() {
    return operator;
  }

  /** What passes through. */
  public Cargo cargo() {
    return cargo;
  }

  /** Whether that enters the component, or leaves it. */
  public boolean isInput() {
    return isInput;
  }

  /** The node's own port, inside the component. */
  public Ports ports() {
    List<Port> own = List.of(port(cargo.toString(), Port.Arity.ONE));
    return isInput ? new Ports(List.of(), own) : new Ports(own, List.of());
  }

  /** The port that the node gives its component. */
  Port outerPort(Node node) {
    return port(node.settings().path(NAME).stringValue(cargo.toString()), Port.Arity.ONE);
  }

  Port port(String name, Port.Arity arity) {
    return cargo == Cargo.TABLE ? new Port.OfTable(name, arity) : new Port.OfModel(name, arity);
  }
}
