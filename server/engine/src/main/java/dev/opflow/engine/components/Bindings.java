package dev.opflow.engine.components;

import dev.opflow.engine.flow.Address;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.parameters.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Which settings of a flattened flow take their value from which parameter. A parameter has the
 * address of the setting that it is for the node that uses its component.
 */
public final class Bindings {
  private final Map<Address, List<Binding>> byParameter = new LinkedHashMap<>();
  private final Map<Address, Address> wholeSettings = new HashMap<>();

  /** A setting that uses a parameter, and whether the parameter is all of it. */
  public record Binding(Address setting, boolean whole) {}

  /** Every parameter that is used. Those of the planned flow have {@link NodeIds#TOP} as node. */
  public Set<Address> parameters() {
    return Collections.unmodifiableSet(byParameter.keySet());
  }

  /**
   * The settings that a parameter ends up in, through any components. Another setting is its own.
   */
  public List<Binding> behind(Address address) {
    List<Binding> direct = byParameter.get(address);
    if (direct == null) {
      return List.of(new Binding(address, true));
    }
    Set<Binding> reached = new LinkedHashSet<>(direct);
    Deque<Binding> open = new ArrayDeque<>(reached);
    while (!open.isEmpty()) {
      Binding step = open.remove();
      byParameter.getOrDefault(step.setting(), List.of()).stream()
          .map(inner -> new Binding(inner.setting(), inner.whole() && step.whole()))
          .filter(reached::add)
          .forEach(open::add);
    }
    return reached.stream().filter(binding -> !byParameter.containsKey(binding.setting())).toList();
  }

  /** The setting of a node of the planned flow itself that is, or stands for all of, this one. */
  public Optional<Address> outermost(Address setting) {
    return NodeIds.parent(setting.node()).equals(NodeIds.TOP)
        ? Optional.of(setting)
        : Optional.ofNullable(wholeSettings.get(setting)).flatMap(this::outermost);
  }

  void add(String node, Use use) {
    Address parameter = new Address(NodeIds.parent(node), use.parameter());
    Binding binding =
        new Binding(new Address(node, use.setting()), use.extent() == Use.Extent.SETTING);
    byParameter.computeIfAbsent(parameter, _ -> new ArrayList<>()).add(binding);
    if (binding.whole()) {
      wholeSettings.put(binding.setting(), parameter);
    }
  }
}
