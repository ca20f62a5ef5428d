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

/**
 * A short tour of the product, from which the build makes a class archive. The classes and lambdas
 * that it loads are then ready at every start.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** Rehearses in the workspace that the one argument names. */
  public static void main(String[] arguments) throws IOException {
    Workspace workspace = new Workspace(Path.of(arguments[0]));
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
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
        Server server = new Server(engine, options)) {
      Main.execute(
          nowhere,
          nowhere,
          "run",
          workspace.root().resolve("iris" + FlowFile.SUFFIX).toString(),
          "--server=" + server.address(),
          "--set=learn.maxIterations=3");
    }
    for (String example : List.of("iris", "wine")) {
      String flow = workspace.root().resolve(example + FlowFile.SUFFIX).toString();
      Main.execute(nowhere, nowhere, "run", flow, "--workspace", arguments[0], "--json");
      Main.execute(
          nowhere,
          nowhere,
          "run",
          flow,
          "--workspace",
          arguments[0],
          "--set",
          "learn.preset=auto",
          "--set",
          "learn.solver=adamw",
          "--set",
          "learn.maxIterations=3");
    }
    ScoringRehearsal.perform(workspace, nowhere);
    System.exit(ExitStatus.DONE);
  }
}
