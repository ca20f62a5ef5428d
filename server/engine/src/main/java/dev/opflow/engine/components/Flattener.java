package dev.opflow.engine.components;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Address;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.parameters.Allowance;
import dev.opflow.engine.parameters.Reference;
import dev.opflow.engine.parameters.Substitution;
import dev.opflow.engine.parameters.Use;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes one flow of a flow and its components, with values in place of all parameters. */
final class Flattener {
  /** The hidden input by which an input port takes its example's wire. */
  private static final String EXAMPLE = "example";

  private final Sources sources;
  private final Allowance allowance = new Allowance();
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final Map<String, Component> uses = new LinkedHashMap<>();
  private final Junctions junctions = new Junctions();
  private final Bindings bindings = new Bindings();
  private final Set<Address> unsettled = new HashSet<>();
  private final List<Problem> problems = new ArrayList<>();
  private Size size;

  Flattener(Sources sources) {
    this.sources = sources;
    this.size = new Size(0, sources.planned().flow().nodes().size(), 0);
  }

  Expansion flatten() {
    Flow stated = sources.planned().flow();
    Scope scope = new Scope(NodeIds.TOP, sources.planned(), stated, Folder.PLANNED, false);
    stated.nodes().values().forEach(node -> add(scope, node));
    feed(scope, sources.feeders());
    return new Expansion(
        sources, stated.withNodes(nodes), uses, junctions, bindings, unsettled, problems);
  }

  private void add(Scope scope, Node stated) {
    Optional<Terminal> terminal = Terminal.of(stated);
    if (terminal.isPresent()) {
      addTerminal(scope, stated, terminal.get());
      return;
    }
    Node node = scope.place(stated, stated.bypass() ? stated.settings() : settings(scope, stated));
    nodes.put(node.id(), node);
    Optional<Component> part = scope.component().part(stated);
    if (node.bypass()) {
      part.ifPresent(component -> junctions.add(node.id(), component.ports()));
      return;
    }
    Optional<String> refusal =
        scope
            .component()
            .refusal(stated)
            .or(() -> part.filter(_ -> scope.id().equals(NodeIds.TOP)).flatMap(this::makeRoomFor));
    if (refusal.isPresent()) {
      problems.add(Problem.ofNode(node.id(), refusal.get()));
    } else {
      part.ifPresent(component -> addUse(node, component, scope.onlyFeeds()));
    }
  }

  private Optional<String> makeRoomFor(Component component) {
    Optional<String> excess = size.plus(component.size()).excess();
    if (excess.isEmpty()) {
      size = size.plus(component.size());
    }
    return excess;
  }

  private ObjectNode settings(Scope scope, Node stated) {
    ObjectNode settings = stated.settings();
    if (!scope.folder().equals(Folder.PLANNED) || Reference.isIn(settings)) {
      settings = filled(scope, stated);
    }
    for (Map.Entry<Address, JsonNode> tried : sources.tried().entrySet()) {
      if (tried.getKey().node().equals(scope.idOf(stated))) {
        settings = settings.deepCopy().set(tried.getKey().setting(), tried.getValue());
      }
    }
    return settings;
  }

  /** A setting whose parameter got no usable value is left out quietly: that was reported above. */
  private ObjectNode filled(Scope scope, Node stated) {
    String id = scope.idOf(stated);
    ObjectNode usable = stated.settings().deepCopy();
    for (Use use : scope.component().usesIn(stated)) {
      bindings.add(id, use);
      if (unsettled.contains(new Address(scope.id(), use.parameter()))) {
        unsettled.add(new Address(id, use.setting()));
        usable.remove(use.setting());
      }
    }
    Substitution values = new Substitution(scope.valued(), scope.folder()::resolve, allowance);
    ObjectNode filled = values.fill(usable, scope.component().formOf(stated));
    values.problems().forEach(problem -> reportSetting(id, problem));
    return filled;
  }

  private void addUse(Node node, Component component, boolean onlyFeeds) {
    uses.put(node.id(), component);
    junctions.add(node.id(), component.ports());
    Folder folder = Folder.PLANNED.ofFile(node.operator());
    Arguments arguments = new Arguments(component, folder);
    Flow valued = arguments.apply(node.settings());
    arguments.problems().forEach(problem -> reportSetting(node.id(), problem));
    Scope scope = new Scope(node.id(), component, valued, folder, onlyFeeds);
    Collection<Node> outputs = component.terminals(false).values();
    Stream<Node> inner =
        onlyFeeds
            ? Stream.concat(scope.above(outputs).stream(), outputs.stream()).distinct()
            : valued.nodes().values().stream();
    inner.forEach(member -> add(scope, member));
  }

  private void addTerminal(Scope scope, Node stated, Terminal kind) {
    String id = scope.idOf(stated);
    String name = kind.outerPort(stated).name();
    String own = kind.cargo().toString();
    nodes.put(id, scope.place(stated, stated.settings()).enabled());
    junctions.add(id, kind.ports());
    Optional<ProblemException> fault = PortNames.fault(scope.component(), stated, kind);
    fault.ifPresent(problem -> problems.add(Problem.of(id, problem)));
    boolean countsAsPort = stated.equals(scope.component().terminals(kind.isInput()).get(name));
    if (!countsAsPort || !uses.containsKey(scope.id())) {
      return;
    }
    if (kind.isInput()) {
      junctions.lead(id, own, new Junctions.Inlet(scope.id(), name));
    } else {
      junctions.lead(scope.id(), name, new Junctions.Inlet(id, own));
    }
  }

  /** Wires the inputs of a flow that no node uses to the nodes of its example. */
  private void feed(Scope fed, List<Examples.Feeder> feeders) {
    Optional<Examples.Feeder> feeder =
        feeders.stream().findFirst().filter(first -> makeRoomFor(first.host()).isEmpty());
    Optional<Scope> host = feeder.map(found -> scopeOf(found, fed));
    fed.component()
        .terminals(true)
        .forEach(
            (name, input) -> {
              List<String> wires =
                  host.map(scope -> scope.wiresInto(feeder.get().user(), name)).orElse(List.of());
              if (nodes.containsKey(fed.idOf(input))) {
                wireExample(requireNonNull(nodes.get(fed.idOf(input))), wires);
              }
            });
    if (host.isPresent()) {
      host.get().above(List.of(feeder.get().user())).forEach(node -> add(host.get(), node));
      feed(host.get(), feeders.subList(1, feeders.size()));
    }
  }

  private static Scope scopeOf(Examples.Feeder feeder, Scope fed) {
    String name = "(" + EXAMPLE + ")";
    while (fed.valued().nodes().containsKey(name)) {
      name = "(" + name + ")";
    }
    Folder folder = Folder.PLANNED.ofFile(feeder.path());
    Flow valued = Arguments.defaults(feeder.host(), folder);
    return new Scope(NodeIds.inside(fed.id(), name), feeder.host(), valued, folder, true);
  }

  private void wireExample(Node input, List<String> wires) {
    Terminal kind = Terminal.of(input).orElseThrow();
    if (wires.isEmpty()) {
      problems.add(
          Problem.ofNode(
              input.id(),
              "This input gets its %s from the flow that uses the component. To run the component by itself, choose an example that wires it."
                  .formatted(kind.cargo())));
      return;
    }
    nodes.put(input.id(), input.withInputs(Map.of(EXAMPLE, wires)));
    junctions.add(
        input.id(), new Ports(List.of(kind.port(EXAMPLE, Port.Arity.ONE)), kind.ports().outputs()));
    junctions.lead(input.id(), kind.cargo().toString(), new Junctions.Inlet(input.id(), EXAMPLE));
  }

  private void reportSetting(String node, ProblemException problem) {
    if (unsettled.add(new Address(node, problem.setting().orElseThrow()))) {
      problems.add(Problem.of(node, problem));
    }
  }
}
