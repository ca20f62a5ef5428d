package dev.opflow.engine.node;

import dev.opflow.api.Port;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** What arrives at a node: for each input port, one item per wire. */
public record Inputs<T>(Map<String, List<T>> byPort) {
  /** What arrives at one port. */
  public List<T> at(Port port) {
    return byPort.getOrDefault(port.name(), List.of());
  }

  /** What arrives anywhere, by the name of the port and then in the order of the wires. */
  public List<T> all() {
    return new TreeMap<>(byPort).values().stream().flatMap(List::stream).toList();
  }

  /** Each item replaced by another. */
  public <R> Inputs<R> map(Function<T, R> function) {
    Map<String, List<R>> mapped = new LinkedHashMap<>();
    byPort.forEach((port, items) -> mapped.put(port, items.stream().map(function).toList()));
    return new Inputs<>(mapped);
  }
}
