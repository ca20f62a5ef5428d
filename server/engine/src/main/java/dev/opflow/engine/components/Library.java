package dev.opflow.engine.components;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import dev.opflow.api.settings.InputFile;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.catalog.Migration;
import dev.opflow.engine.files.FileFailure;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what the nodes of one plan name. It reads each file once, with the flow's own access. */
public final class Library {
  private final Catalog catalog;
  private final Resources resources;
  private final Map<Path, Component> known = new HashMap<>();

  /** The files that are being read, each named by the one before it. */
  private final List<Path> trail = new ArrayList<>();

  /** A library whose paths start at the planned flow's folder. */
  public Library(Catalog catalog, Resources resources) {
    this.catalog = catalog;
    this.resources = resources;
  }

  /**
   * The component in a file.
   *
   * @throws InvalidFlowException if the file cannot be read as a flow
   * @throws ProblemException if it contains itself, or nests too deep
   */
  public Component read(String path) {
    Path file = locate(path);
    if (trail.contains(file)) {
      throw new ProblemException(cycleThrough(file));
    } else if (trail.size() >= Size.MAX_DEPTH) {
      throw new ProblemException(Size.tooDeep());
    } else if (!known.containsKey(file)) {
      known.put(file, parse(path, file));
    }
    return requireNonNull(known.get(file));
  }

  /** The planned flow itself, with its components. */
  Component of(Flow flow) {
    return assemble(new FlowFile(Json.MAPPER.createObjectNode(), flow), 0, Folder.PLANNED);
  }

  private Component parse(String path, Path file) {
    byte[] content;
    FlowFile parsed;
    try {
      content = FlowFile.readBytes(file);
      parsed = FlowFile.parse(content);
    } catch (InvalidFlowException invalid) {
      throw unreadable(path, invalid.problems().getFirst().toString());
    }
    trail.add(file);
    try {
      return assemble(parsed, content.length, Folder.PLANNED.ofFile(path));
    } finally {
      trail.removeLast();
    }
  }

  private Component assemble(FlowFile file, long bytes, Folder folder) {
    Map<String, Node> nodes = new LinkedHashMap<>(file.flow().nodes());
    Map<String, Component> parts = new HashMap<>();
    Map<String, String> refusals = new HashMap<>();
    for (Node node : file.flow().nodes().values()) {
      try {
        if (Component.isNamedBy(node)) {
          parts.computeIfAbsent(node.operator(), path -> read(folder.resolve(path)));
        } else if (Terminal.of(node).isEmpty()) {
          nodes.put(node.id(), Migration.of(node, definition(node)));
        }
      } catch (InvalidFlowException unreadable) {
        refusals.put(node.id(), unreadable.getMessage());
      } catch (ProblemException problem) {
        // An unreadable part leaves a placeholder, but an endless one refuses all around it.
        if (Component.isNamedBy(node) && !trail.isEmpty()) {
          throw problem;
        }
        refusals.put(node.id(), problem.getMessage());
      }
    }
    return new Component(
        new FlowFile(file.document(), file.flow().withNodes(nodes)),
        bytes,
        catalog,
        parts,
        refusals);
  }

  private Definition definition(Node node) {
    return catalog
        .find(node.operator())
        .orElseThrow(
            () ->
                new ProblemException(
                    "The operator \"%s\" is not installed. %s"
                        .formatted(
                            node.operator(),
                            Nearest.to(node.operator(), catalog.ids())
                                .map("Did you mean \"%s\"?"::formatted)
                                .orElse(
                                    "If it comes from a plugin, put that in the workspace's plugins folder."))));
  }

  /** One name for each file, however it is spelled. */
  private Path locate(String path) {
    try {
      Path file = resources.find(new InputFile(path)).getFirst().toAbsolutePath();
      if (!path.endsWith(String.valueOf(file.getFileName()))) {
        throw new ProblemException("A component is named by its path, without wildcards.");
      }
      return file.resolveSibling("").toRealPath().resolve(file.getFileName());
    } catch (IOException failure) {
      throw unreadable(path, "It cannot be read: %s.".formatted(FileFailure.reason(failure)));
    } catch (ProblemException problem) {
      throw unreadable(path, problem.getMessage());
    }
  }

  private String cycleThrough(Path file) {
    String circle =
        Stream.concat(trail.stream().skip(trail.indexOf(file)), Stream.of(file))
            .map(step -> String.valueOf(step.getFileName()))
            .collect(Collectors.joining(" → "));
    return "The component \"%s\" contains itself: %s. Remove one of these uses."
        .formatted(file.getFileName(), circle);
  }

  private static InvalidFlowException unreadable(String path, String reason) {
    return new InvalidFlowException(
        "The component \"%s\" cannot be used. %s".formatted(path, reason));
  }
}
