package dev.opflow.engine.components;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Example;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.flow.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the flows that feed a component which is planned by itself, each feeding the one before.
 */
final class Examples {
  private static final int MAX_SEARCHED = 100;

  private Examples() {}

  /**
   * The flow that feeds another's inputs.
   *
   * @param user its node whose wires are taken
   */
  record Feeder(String path, Component host, Node user) {}

  /** The chain of examples, as far as it can be read. */
  static List<Feeder> of(Component planned, Library library) {
    List<Feeder> feeders = new ArrayList<>();
    Component fed = planned;
    Folder folder = Folder.PLANNED;
    while (!fed.terminals(true).isEmpty() && feeders.size() < Size.MAX_DEPTH) {
      Folder start = folder;
      Optional<Feeder> feeder =
          fed.flow().example().flatMap(example -> find(example, start, library));
      if (feeder.isEmpty()) {
        break;
      }
      feeders.add(feeder.get());
      fed = feeder.get().host();
      folder = Folder.PLANNED.ofFile(feeder.get().path());
    }
    return feeders;
  }

  private static Optional<Feeder> find(Example example, Folder folder, Library library) {
    return find(example.node(), folder.resolve(example.flow()), library, new HashSet<>());
  }

  /** A use that has since become part of another component is followed into that. */
  private static Optional<Feeder> find(
      String node, String path, Library library, Set<String> seen) {
    if (seen.size() >= MAX_SEARCHED || !seen.add(path)) {
      return Optional.empty();
    }
    try {
      Component host = library.read(path);
      Node user = host.flow().nodes().get(node);
      if (user != null) {
        return Optional.of(new Feeder(path, host, user));
      }
      return host.flow().nodes().values().stream()
          .filter(Component::isNamedBy)
          .map(use -> Folder.PLANNED.ofFile(path).resolve(use.operator()))
          .flatMap(
              inner ->
                  find(node, inner, library, seen)
                      .filter(found -> Component.isNamedBy(found.user()))
                      .stream())
          .findFirst();
    } catch (InvalidFlowException | ProblemException _) {
      return Optional.empty(); // Each input then says that it lacks an example.
    }
  }
}
