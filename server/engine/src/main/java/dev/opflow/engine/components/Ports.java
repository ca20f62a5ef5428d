package dev.opflow.engine.components;

import dev.opflow.api.Port;
import java.util.List;

/** The ends of wires that a node has, be it an operator, a component or a component's port. */
public record Ports(List<Port> inputs, List<Port> outputs) {}
