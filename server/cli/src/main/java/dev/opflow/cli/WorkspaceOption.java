package dev.opflow.cli;

import dev.opflow.engine.files.Workspace;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that every command takes. */
final class WorkspaceOption {
  @Option(
      names = "--workspace",
      paramLabel = "DIR",
      description = "The folder for flows, data and the cache (default: ~/opflow).")
  private Path folder = Path.of(System.getProperty("user.home"), "opflow");

  Workspace workspace() {
    return new Workspace(folder);
  }
}
