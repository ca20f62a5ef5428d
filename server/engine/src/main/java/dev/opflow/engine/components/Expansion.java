package dev.opflow.engine.components;

import dev.opflow.api.Resources;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.flow.Address;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A flow with its parameters filled in and its components flattened, and the way back. */
public final class Expansion {
  private final Sources sources;
  private final Flow flow;
  private final Map<String, Component> uses;
  private final Junctions junctions;
  private final Bindings bindings;
  private final Set<Address> unsettled;
  private final List<Problem> problems;

  Expansion(
      Sources sources,
      Flow flow,
      Map<String, Component> uses,
      Junctions junctions,
      Bindings bindings,
      Set<Address> unsettled,
      List<Problem> problems) {
    this.sources = sources;
    this.flow = flow;
    this.uses = Collections.unmodifiableMap(uses);
    this.junctions = junctions;
    this.bindings = bindings;
    this.unsettled = Collections.unmodifiableSet(unsettled);
    this.problems = List.copyOf(problems);
  }

  /** Flattens a flow, whose components are among its resources. */
  public static Expansion of(Flow flow, Catalog catalog, Resources resources) {
    Library library = new Library(catalog, resources);
    Component planned = library.of(flow);
    return new Flattener(new Sources(catalog, planned, Examples.of(planned, library), Map.of()))
        .flatten();
  }

  /** The same files, flattened with other settings. */
  public Expansion with(Map<Address, JsonNode> settings) {
    return new Flattener(sources.with(settings)).flatten();
  }

  /** The operators that it was flattened with. */
  public Catalog catalog() {
    return sources.catalog();
  }

  /** The flow as it was given, with its components. */
  public Component planned() {
    return sources.planned();
  }

  /** Every node of every use of a file, the {@link Junctions} too. See {@link NodeIds}. */
  public Flow flow() {
    return flow;
  }

  /** The components that were flattened, by the id of the node that uses each, outer ones first. */
  public Map<String, Component> uses() {
    return uses;
  }

  /** The nodes that only lead wires on. */
  public Junctions junctions() {
    return junctions;
  }

  /** The settings that use parameters. */
  public Bindings bindings() {
    return bindings;
  }

  /** The settings that were left out, for a problem that has been reported. */
  public Set<Address> unsettled() {
    return unsettled;
  }

  /** What stood in the way. */
  public List<Problem> problems() {
    return problems;
  }

  /** A node's operator, if it is one that is installed. */
  public Optional<Definition> definition(Node node) {
    return junctions.contains(node.id())
        ? Optional.empty()
        : sources.catalog().find(node.operator());
  }

  /** A node's ports, if they are known. */
  public Optional<Ports> ports(Node node) {
    return definition(node)
        .map(Definition::operator)
        .map(operator -> new Ports(operator.inputs(), operator.outputs()))
        .or(() -> junctions.ports(node.id()));
  }
}
