package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FileFailure;
import dev.opflow.engine.files.Workspace;
import dev.opflow.web.Server;
import dev.opflow.web.http.Token;
import java.io.IOException;
import java.net.BindException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code opflow serve}. */
@Command(
    name = "serve",
    description =
        "Start the editor, and open it or print its address. OPFLOW_TOKEN fixes the token.",
    footerHeading = "%nExample:%n",
    footer = "  opflow serve --port 9000 --workspace ~/churn --allow /mnt/exports")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ServeCommand implements Callable<Integer> {
  private static final int DEFAULT_PORT = 7420;
  private static final int PORTS_TRIED = 20;
  private static final int MAX_PORT = 65_535;

  @Spec CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "N",
      converter = PortNumber.class,
      description = "The port, or 0 for any (default: the first free one from 7420).")
  private @Nullable Integer port;

  @Option(
      names = "--host",
      paramLabel = "H",
      description = "The address to listen on (default: 127.0.0.1, this machine alone).")
  private String host = "127.0.0.1";

  @Option(
      names = "--allow",
      paramLabel = "FOLDER",
      description = "A folder outside the workspace that flows may read and write.")
  private List<Path> allowed = List.of();

  @Option(names = "--no-browser", description = "Do not open the editor in a browser.")
  private boolean noBrowser;

  @Mixin private final WorkspaceOption workspaceOption = new WorkspaceOption();
  @Mixin private final EngineOptions engineOptions = new EngineOptions();
  @Mixin private final SparkOptions spark = new SparkOptions();

  @Override
  public Integer call() {
    for (Path folder : allowed) {
      if (!Files.isDirectory(folder)) {
        throw new CommandLine.ParameterException(
            spec.commandLine(), "--allow takes a folder, and \"%s\" is none.".formatted(folder));
      }
    }
    Workspace workspace = workspaceOption.workspace();
    Optional<ClusterLink> cluster = spark.link(workspace, spec.commandLine());
    try {
      Engine engine = engineOptions.start(workspace, Access.confinedTo(workspace, allowed));
      EngineOptions.nameRefusedPlugins(engine, spec.commandLine().getErr());
      serveUntilInterrupted(engine, cluster, listen(engine, cluster));
      return ExitStatus.DONE;
    } catch (BindException failure) {
      return fail(
          "Opflow cannot listen on %s, port %d: %s. Choose another with --port or --host."
              .formatted(host, port == null ? DEFAULT_PORT : port, FileFailure.reason(failure)));
    } catch (UnknownHostException _) {
      return fail(
          "This machine has no address \"%s\". Choose another with --host.".formatted(host));
    } catch (IOException failure) {
      return fail(
          "Opflow cannot use the workspace \"%s\": %s."
              .formatted(workspace.root(), FileFailure.reason(failure)));
    }
  }

  private Server listen(Engine engine, Optional<ClusterLink> cluster) throws IOException {
    String fixed = Objects.toString(System.getenv("OPFLOW_TOKEN"), "");
    String token = fixed.isBlank() ? Token.of(engine.workspace()) : fixed;
    int first = port == null ? DEFAULT_PORT : port;
    int last = port == null ? DEFAULT_PORT + PORTS_TRIED : port;
    for (int candidate = first; ; candidate++) {
      try {
        return new Server(
            engine,
            new Server.Options(
                host, candidate, token, Installation.editor(), Installation.examples(), cluster));
      } catch (BindException taken) {
        if (candidate == last) {
          throw taken;
        }
      }
    }
  }

  private void serveUntilInterrupted(Engine engine, Optional<ClusterLink> cluster, Server server) {
    try (Interruption interruption = new Interruption()) {
      spec.commandLine()
          .getErr()
          .printf(
              "Opflow is serving the workspace %s. Press Ctrl+C to stop. Open:%n",
              engine.workspace().root());
      spec.commandLine().getOut().println(server.address());
      if (!noBrowser) {
        Thread.ofPlatform().daemon().start(() -> openBrowser(server, engine.workspace()));
      }
      interruption.await();
      server.close();
      engine.close();
      cluster.ifPresent(ClusterLink::close);
    }
  }

  /** It has a thread of its own, so that a slow browser cannot hold up Ctrl+C. */
  private void openBrowser(Server server, Workspace workspace) {
    try {
      Browser.open(server.address(), workspace);
    } catch (IOException _) {
      spec.commandLine()
          .getErr()
          .println("No browser could be started. Open the address yourself.");
    }
  }

  private int fail(String message) {
    spec.commandLine().getErr().println(message);
    return ExitStatus.FAILED;
  }

  static final class PortNumber implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return WholeNumber.read(text, 0, MAX_PORT);
    }
  }
}
