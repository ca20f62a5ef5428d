package dev.opflow.engine.components;

import dev.opflow.api.Port;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.parameters.ParameterField;
import dev.opflow.engine.parameters.Reference;
import dev.opflow.engine.parameters.Use;
import dev.opflow.engine.settings.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A flow, with the components that its nodes name. Any flow can be used as one. */
public final class Component {
  private final Flow flow;
  private final JsonNode document;
  private final Catalog catalog;
  private final Map<String, Component> parts;
  private final Map<String, String> refusals;
  private final Map<String, Node> inputs = new LinkedHashMap<>();
  private final Map<String, Node> outputs = new LinkedHashMap<>();
  private final Map<String, List<Use>> uses = new LinkedHashMap<>();
  private final List<Setting> form;
  private final Size size;

  /**
   * A component of its flow and parts.
   *
   * @param parts the components that its nodes name, by their path as it is stated
   * @param refusals by node, why its component or operator cannot be used
   */
  Component(
      FlowFile file,
      long bytes,
      Catalog catalog,
      Map<String, Component> parts,
      Map<String, String> refusals) {
    this.flow = file.flow();
    this.document = file.document();
    this.catalog = catalog;
    this.parts = parts;
    this.refusals = refusals;
    flow.nodes().values().forEach(this::takeIn);
    this.form = fields();
    this.size =
        flow.nodes().values().stream()
            .flatMap(node -> part(node).stream())
            .map(Component::size)
            .reduce(new Size(0, flow.nodes().size(), bytes), Size::plus)
            .enclosed();
  }

  /** Whether a node's operator is the path of a component. */
  public static boolean isNamedBy(Node node) {
    return node.operator().endsWith(FlowFile.SUFFIX);
  }

  /** Its nodes and parameters. */
  public Flow flow() {
    return flow;
  }

  /** Its file's JSON. */
  public JsonNode document() {
    return document;
  }

  /** Its parameters, as the settings of a node that uses it. */
  public List<Setting> form() {
    return form;
  }

  /** Its ports, in the order of their nodes. */
  public Ports ports() {
    return new Ports(outerPorts(inputs), outerPorts(outputs));
  }

  /** The component that one of its nodes uses, if it uses one that could be read. */
  public Optional<Component> part(Node node) {
    return Optional.ofNullable(parts.get(node.operator()));
  }

  /** Why the component or operator that one of its nodes names cannot be used. */
  Optional<String> refusal(Node node) {
    return Optional.ofNullable(refusals.get(node.id()));
  }

  /** The nodes that are its inputs, or its outputs, by the name of the port. The first counts. */
  Map<String, Node> terminals(boolean ofInputs) {
    return ofInputs ? inputs : outputs;
  }

  /** The form of one of its nodes, which is empty if that is not known. */
  List<Setting> formOf(Node node) {
    return part(node)
        .map(Component::form)
        .or(() -> catalog.find(node.operator()).map(definition -> definition.form().settings()))
        .orElse(List.of());
  }

  /** The parameters in the settings of one of its nodes. */
  List<Use> usesIn(Node node) {
    return uses.getOrDefault(node.id(), List.of());
  }

  Size size() {
    return size;
  }

  private void takeIn(Node node) {
    Terminal.of(node)
        .ifPresent(
            kind -> terminals(kind.isInput()).putIfAbsent(kind.outerPort(node).name(), node));
    if (Reference.isIn(node.settings())) {
      uses.put(node.id(), Use.in(node.settings(), formOf(node)));
    }
  }

  private List<Setting> fields() {
    Map<String, List<Use>> byParameter =
        uses.values().stream().flatMap(List::stream).collect(Collectors.groupingBy(Use::parameter));
    return flow.parameters().values().stream()
        .map(
            parameter ->
                ParameterField.of(parameter, byParameter.getOrDefault(parameter.name(), List.of())))
        .toList();
  }

  private static List<Port> outerPorts(Map<String, Node> terminals) {
    return terminals.values().stream()
        .map(node -> Terminal.of(node).orElseThrow().outerPort(node))
        .toList();
  }
}
