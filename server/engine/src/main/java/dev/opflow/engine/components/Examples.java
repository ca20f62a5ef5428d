package dev.opflow.engine.components;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Example;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.flow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the flows that feed a component which is planned by itself, each feeding the one before.
 */
final class Examples {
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
    String path = folder.resolve(example.flow());
    try {
      Component host = library.read(path);
      return Optional.ofNullable(host.flow().nodes().get(example.node()))
          .map(user -> new Feeder(path, host, user));
    } catch (InvalidFlowException | ProblemException _) {
      return Optional.empty(); // Each input then says that it lacks an example.
    }
  }
}
