package dev.opflow.engine.plan;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Widget;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.components.Bindings;
import dev.opflow.engine.components.Component;
import dev.opflow.engine.components.Expansion;
import dev.opflow.engine.flow.Address;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.flow.Parameter;
import dev.opflow.engine.flow.ParameterType;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingsForm;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The settings that one node can try on the model that is wired to it: those of the nodes that make
 * the model, and those of the components around them.
 *
 * @param searcher its names for nodes are looked up in its own file first, and then further out
 */
public record Searchable(Expansion expansion, Graph graph, Chain chain, String searcher) {
  /** The names of the settings of an operator that are search spaces. */
  static Stream<String> spacesOf(Definition definition) {
    return definition.form().settings().stream()
        .filter(setting -> setting.widget().equals(Optional.of(Widget.Kind.SEARCH_SPACE)))
        .map(Setting::name);
  }

  /**
   * The nodes of the components whose settings a node searches. They say what those settings do,
   * which can change while every result above the search stays the same.
   */
  static List<String> componentsSearchedBy(Expansion expansion, Node node, Definition definition) {
    if (expansion.uses().isEmpty()) {
      return List.of();
    }
    List<String> searched =
        spacesOf(definition)
            .flatMap(space -> node.settings().path(space).propertyNames().stream())
            .flatMap(address -> candidates(node.id(), address))
            .toList();
    return expansion.uses().entrySet().stream()
        .filter(use -> searched.stream().anyMatch(id -> NodeIds.isWithin(use.getKey(), id)))
        .map(use -> use.getValue().document().path("nodes").toString())
        .toList();
  }

  /** The nodes of the searcher's own file that make the model, or hold some that do. */
  public List<String> nodes() {
    String file = NodeIds.parent(searcher);
    return chain.nodes().stream()
        .flatMap(NodeIds::outwardFrom)
        .filter(node -> NodeIds.parent(node).equals(file))
        .distinct()
        .toList();
  }

  /**
   * The flattened address of a {@code NODE.SETTING}.
   *
   * @throws ProblemException if that node has no part in the model
   */
  public Address locate(String address) {
    return candidates(searcher, address)
        .filter(node -> chain.nodes().stream().anyMatch(maker -> NodeIds.isWithin(maker, node)))
        .findFirst()
        .map(node -> new Address(node, Address.of(address).setting()))
        .orElseThrow(
            () ->
                new ProblemException(
                    "\"%s\" is not a setting of the nodes that make the model. Write NODE.SETTING, where NODE is one of: %s."
                        .formatted(
                            address,
                            nodes().stream()
                                .map(NodeIds::name)
                                .collect(Collectors.joining(", ")))));
  }

  /** Values of {@code NODE.SETTING}s, by their flattened address. */
  public Map<Address, JsonNode> locate(Map<String, Object> settings) {
    Map<Address, JsonNode> located = new LinkedHashMap<>();
    settings.forEach((address, value) -> located.put(locate(address), Json.tree(value)));
    return located;
  }

  /** The nodes whose settings change with a {@code NODE.SETTING}. */
  public List<String> nodesChangedBy(String address) {
    return behind(address).stream().map(binding -> binding.setting().node()).toList();
  }

  /** Whether a {@code NODE.SETTING} takes a whole number, or a list of them. */
  public boolean takesWholeNumbers(String address) {
    Address located = locate(address);
    Component component = expansion.uses().get(located.node());
    boolean declared =
        component != null
            && component.flow().parameter(located.setting()).type() == ParameterType.INTEGER;
    return declared || anyWholeSetting(address, SettingsForm::takesWholeNumbers);
  }

  /** Throws why a {@code NODE.SETTING} cannot be searched, or never takes one of the values. */
  void check(String address, List<JsonNode> values) {
    Address located = locate(address);
    Optional<Component> component = Optional.ofNullable(expansion.uses().get(located.node()));
    component
        .map(Component::form)
        .or(() -> formOf(located.node()).map(SettingsForm::settings))
        .ifPresent(form -> requireSetting(located, form));
    if (component.isPresent()) {
      requireInChain(address);
      Parameter parameter = component.get().flow().parameter(located.setting());
      Optional<String> objection =
          values.stream().flatMap(value -> parameter.objectionTo(value).stream()).findFirst();
      if (objection.isPresent()) {
        throw new ProblemException(objection.get());
      }
    }
    for (Address setting : wholeSettings(address)) {
      formOf(setting.node())
          .ifPresent(form -> values.forEach(value -> form.check(setting.setting(), value)));
    }
  }

  /** The nodes that a {@code NODE.SETTING} may mean, the nearest first. */
  private static Stream<String> candidates(String searcher, String address) {
    int dot = address.indexOf('.');
    return NodeIds.outwardFrom(searcher)
        .filter(_ -> dot > 0)
        .map(inner -> NodeIds.inside(NodeIds.parent(inner), address.substring(0, dot)));
  }

  private static void requireSetting(Address address, List<Setting> form) {
    List<String> names = form.stream().map(Setting::name).toList();
    if (!names.contains(address.setting())) {
      throw new ProblemException(
          "The node \"%s\" has no setting \"%s\".%s"
              .formatted(
                  address.node(), address.setting(), Nearest.hint(address.setting(), names)));
    }
  }

  /** A trial reruns only the chain, so it would not show what the setting does above that. */
  private void requireInChain(String address) {
    List<String> changed = nodesChangedBy(address);
    Set<String> above = graph.withAncestors(chain.nodes());
    chain.nodes().forEach(above::remove);
    Optional<String> fixed = changed.stream().filter(above::contains).findFirst();
    if (fixed.isPresent()) {
      throw new ProblemException(
          "\"%s\" cannot be searched: it changes \"%s\", which is the same for every trial."
              .formatted(address, fixed.get()));
    }
    if (Collections.disjoint(changed, chain.nodes())) {
      throw new ProblemException(
          "\"%s\" cannot be searched: no node that makes the model uses it.".formatted(address));
    }
  }

  private boolean anyWholeSetting(String address, BiPredicate<SettingsForm, String> test) {
    return wholeSettings(address).stream()
        .anyMatch(
            setting ->
                formOf(setting.node())
                    .filter(form -> test.test(form, setting.setting()))
                    .isPresent());
  }

  private List<Address> wholeSettings(String address) {
    return behind(address).stream()
        .filter(Bindings.Binding::whole)
        .map(Bindings.Binding::setting)
        .toList();
  }

  private List<Bindings.Binding> behind(String address) {
    return expansion.bindings().behind(locate(address));
  }

  private Optional<SettingsForm> formOf(String node) {
    return graph.definition(node).map(Definition::form);
  }
}
