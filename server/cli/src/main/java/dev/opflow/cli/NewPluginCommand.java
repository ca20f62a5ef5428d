package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.files.FileFailure;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code opflow new-plugin}. */
@Command(
    name = "new-plugin",
    description = "Write a Maven project with one operator and its test, which builds as it is.",
    footerHeading = "%nExample:%n",
    footer = "  opflow new-plugin cap-values")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class NewPluginCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "DIR",
      description = "A new or empty folder. Its name gives the jar's name and the operator's id.")
  private Path folder;

  @Mixin private WorkspaceOption workspace;

  @Override
  public Integer call() {
    try (Engine engine = EngineOptions.forPlanning(workspace.workspace())) {
      requireEmpty();
      PluginProject project = PluginProject.in(folder, engine.catalog().ids());
      project.write();
      explain(project, Files.createDirectories(engine.workspace().plugins()));
      return ExitStatus.DONE;
    } catch (IOException failure) {
      spec.commandLine()
          .getErr()
          .printf(
              "The project \"%s\" cannot be written: %s.%n", folder, FileFailure.reason(failure));
      return ExitStatus.FAILED;
    }
  }

  /** Hidden files, such as those of a fresh Git repository, are in nobody's way. */
  private void requireEmpty() throws IOException {
    if (!Files.exists(folder)) {
      return;
    }
    try (Stream<Path> entries =
        Files.isDirectory(folder) ? Files.list(folder) : Stream.of(folder)) {
      if (entries.anyMatch(entry -> !entry.getFileName().toString().startsWith("."))) {
        throw new CommandLine.ParameterException(
            spec.commandLine(),
            "\"%s\" exists, and is not an empty folder. Choose another name.".formatted(folder));
      }
    }
  }

  private void explain(PluginProject project, Path plugins) {
    PrintWriter out = spec.commandLine().getOut();
    out.printf("The operator \"%s\" is in %s.%n", project.name(), project.operatorFile());
    out.printf("To test and build it, and put it in the palette:%n%n");
    out.printf("  cd %s%n", quoted(folder));
    out.printf("  mvn package%n");
    out.printf(
        "  %s %s %s%n",
        File.separatorChar == '/' ? "cp" : "copy",
        Path.of("target", project.name() + ".jar"),
        quoted(plugins));
  }

  private static String quoted(Path path) {
    String text = path.toString();
    if (File.separatorChar != '/') {
      return '"' + text + '"';
    }
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
