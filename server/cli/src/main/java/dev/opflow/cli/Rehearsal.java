package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.web.Server;
import dev.opflow.web.http.Token;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A short tour of the product, from which the build makes a class archive. The classes and lambdas
 * that it loads are then ready at every start.
 */
public final class Rehearsal {
  private static final String IRIS = "iris" + FlowFile.SUFFIX;

  private final Workspace workspace;

  private Rehearsal(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Rehearses in the workspace that the one argument names. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Main.loadMeanwhile();
    Rehearsal rehearsal = new Rehearsal(new Workspace(Path.of(arguments[0])));
    rehearsal.serve();
    rehearsal.runExamples();
    ScoringRehearsal.perform(rehearsal);
    System.exit(ExitStatus.DONE);
  }

  /** A file of the workspace. */
  Path file(String name) {
    return workspace.root().resolve(name);
  }

  /** Runs a command in the workspace. */
  void opflow(Object... arguments) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Stream<Object> words =
        Stream.concat(Stream.of(arguments), Stream.of("--workspace", workspace.root()));
    Main.execute(nowhere, nowhere, words.map(Object::toString).toArray(String[]::new));
  }

  private void serve() throws IOException, InterruptedException {
    Server.Options options =
        new Server.Options(
            "127.0.0.1",
            0,
            Token.of(workspace),
            Installation.editor(),
            Installation.examples(),
            Optional.empty());
    try (Engine engine =
            new EngineOptions().start(workspace, Access.confinedTo(workspace, List.of()));
        Server server = new Server(engine, options);
        ServerLink link = new ServerLink(ServerAddress.parse(server.address().toString(), null))) {
      opflow("run", file(IRIS), "--server", server.address(), "--set=learn.maxIterations=3");
      EditorRehearsal.perform(link, IRIS);
    }
  }

  private void runExamples() {
    for (String example : List.of(IRIS, "wine" + FlowFile.SUFFIX)) {
      opflow("run", file(example), "--json");
      opflow(
          "run",
          file(example),
          "--set=learn.preset=auto",
          "--set=learn.solver=adamw",
          "--set=learn.maxIterations=3");
    }
  }
}
