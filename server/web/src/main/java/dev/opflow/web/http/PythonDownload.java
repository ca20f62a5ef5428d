package dev.opflow.web.http;

import dev.opflow.engine.Engine;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.python.PythonExport;
import dev.opflow.engine.python.PythonScript;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.web.session.Sessions;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;

/** Sends the Python script of a flow as the editor has it just now. */
public record PythonDownload(Engine engine, Sessions sessions, Executor workers) {
  /** {@code GET /api/flows/FILE/python}, which gives a {@link PythonScript} as JSON. */
  public void send(RoutingContext context) {
    String file = context.pathParam("file");
    CompletableFuture<Run> run = new CompletableFuture<>();
    context
        .response()
        .closeHandler(
            _ -> {
              var _ = run.thenAccept(Run::cancel);
            });
    Blocking.call(context, workers, () -> Json.write(script(sessions.of(file).plan(), run)))
        .onSuccess(
            json -> context.response().putHeader("Content-Type", "application/json").end(json))
        .onFailure(failure -> Refusal.answer(context, failure));
  }

  private PythonScript script(Plan plan, CompletableFuture<Run> run) {
    RunOutcome ran = PythonExport.prepare(engine, plan, run::complete);
    if (ran.status() != RunOutcome.Status.DONE) {
      throw new Refusal(
          409, ran.problems().stream().map(Problem::toString).collect(Collectors.joining("\n")));
    }
    return PythonExport.write(engine, plan, ran, Optional.empty());
  }
}
