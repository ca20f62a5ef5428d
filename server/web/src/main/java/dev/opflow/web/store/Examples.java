package dev.opflow.web.store;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.engine.Engine;
import dev.opflow.engine.components.Component;
import dev.opflow.engine.files.AtomicFile;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The example flows and their data, which a new workspace starts with. */
public record Examples(Path folder, Engine engine) {
  /** Fills a workspace that has never had a flow. A start that was cut short is taken up again. */
  public void fillNewWorkspace() throws IOException {
    Workspace workspace = engine.workspace();
    Path prepared = workspace.internal().resolve("prepared");
    Path preparing = workspace.internal().resolve("preparing");
    if (!Files.exists(prepared)) {
      workspace
          .naming()
          .inTurn(
              () -> {
                if (Files.exists(preparing) || FlowStore.flowFiles(workspace.root()).isEmpty()) {
                  AtomicFile.write(preparing, Files::createFile);
                  copy("");
                  Files.delete(preparing);
                }
                return Files.write(prepared, new byte[0]);
              });
    }
  }

  /** An example flow that reads a file, as most flows do. */
  public Optional<Flow> oneThatReadsAFile() {
    return FlowStore.flowFiles(folder).stream()
        .map(file -> FlowFile.read(folder.resolve(file)).flow())
        .filter(
            flow ->
                flow.nodes().values().stream().map(Node::operator).anyMatch("read-file"::equals))
        .findFirst();
  }

  /** Copies the components that an example uses into the workspace, and replaces none. */
  void copyComponentsOf(FlowFile example) throws IOException {
    for (Node node : example.flow().nodes().values()) {
      if (Component.isNamedBy(node)) {
        copy(node.operator());
      }
    }
  }

  /** Whether the workspace has a copy of an example, byte for byte. */
  boolean isUntouched(String file) {
    Path copy = engine.workspace().root().resolve(file);
    try {
      return Files.isRegularFile(copy, LinkOption.NOFOLLOW_LINKS)
          && Files.mismatch(folder.resolve(file), copy) < 0;
    } catch (IOException _) {
      return false; // It is then listed as the user's own, with its problem.
    }
  }

  /** Copies the files below a path of the examples into the workspace, and replaces none. */
  void copy(String below) throws IOException {
    if (!Files.exists(folder.resolve(below))) {
      return;
    }
    Path root = engine.workspace().root();
    try (FlowResources resources = engine.resources(root);
        Stream<Path> files = Files.walk(folder.resolve(below))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path target = root.resolve(folder.relativize(file));
        if (!Files.exists(target, LinkOption.NOFOLLOW_LINKS) && mayWrite(target, resources)) {
          AtomicFile.write(target, temporary -> Files.write(temporary, Files.readAllBytes(file)));
        }
      }
    }
  }

  /** A folder of the workspace may be a link to a place that the server must not touch. */
  private static boolean mayWrite(Path file, FlowResources resources) {
    try {
      resources.locate(new OutputFile(file.toString()));
      return true;
    } catch (ProblemException _) {
      return false;
    }
  }
}
