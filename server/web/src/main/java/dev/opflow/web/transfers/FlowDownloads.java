package dev.opflow.web.transfers;

import dev.opflow.api.Port;
import dev.opflow.engine.Engine;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.python.PythonExport;
import dev.opflow.engine.python.PythonScript;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.web.http.Blocking;
import dev.opflow.web.http.Refusal;
import dev.opflow.web.http.Replies;
import dev.opflow.web.protocol.NodeStatus;
import dev.opflow.web.report.HtmlReport;
import dev.opflow.web.report.ReportContent;
import dev.opflow.web.session.FlowResults;
import dev.opflow.web.session.Session;
import dev.opflow.web.session.Sessions;
import dev.opflow.web.store.FlowStore;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sends what can be saved of a flow, as the editor has it just now. */
public record FlowDownloads(
    Engine engine,
    FlowStore store,
    Sessions sessions,
    TableDownload tables,
    HtmlReport report,
    Executor workers) {
  private static final String FILE = "file";

  /** Adds the routes under {@code /api/flows/FILE}. */
  public void install(Router router) {
    router.get("/api/flows/:file").handler(this::sendFile);
    router.get("/api/flows/:file/table").handler(this::sendTable);
    router.get("/api/flows/:file/report").handler(this::sendReport);
    router.get("/api/flows/:file/python").handler(this::sendScript);
  }

  private void sendFile(RoutingContext context) {
    String file = context.pathParam(FILE);
    Blocking.call(context, workers, () -> store.existing(file))
        .compose(path -> Replies.file(context, path, file))
        .onFailure(context::fail);
  }

  private void sendTable(RoutingContext context) {
    String file = context.pathParam(FILE);
    String node = context.request().getParam("node", "");
    String port = context.request().getParam("port", Port.TABLE.name());
    tables.send(context, node, () -> sessions.of(file).results().table(node, port));
  }

  private void sendReport(RoutingContext context) {
    String file = context.pathParam(FILE);
    Blocking.call(context, workers, () -> report.page(reportContent(file)))
        .onComplete(page -> Replies.report(context, page), context::fail);
  }

  /** The script needs the flow's results. If the client goes away, their run is stopped. */
  private void sendScript(RoutingContext context) {
    String file = context.pathParam(FILE);
    CompletableFuture<Run> run = new CompletableFuture<>();
    context
        .response()
        .closeHandler(
            _ -> {
              var _ = run.thenAccept(Run::cancel);
            });
    Blocking.call(context, workers, () -> Json.write(script(sessions.of(file).plan(), run)))
        .onComplete(json -> Replies.text(context, Replies.JSON, json), context::fail);
  }

  /** A stale result is left out, since it would stand beside settings that did not make it. */
  private ReportContent reportContent(String file) {
    Session session = sessions.of(file);
    Map<String, NodeStatus> statuses = session.statuses();
    FlowResults results = session.results();
    Plan plan = results.plan();
    Stream<Problem> ofRuns =
        plan.nodes().keySet().stream()
            .flatMap(node -> Stream.ofNullable(statuses.get(node)))
            .flatMap(status -> status.problems().stream());
    return ReportContent.of(
        plan.catalog(),
        new FlowFile(FlowFile.read(store.existing(file)).document(), plan.flow()),
        Stream.concat(plan.problems().stream(), ofRuns).distinct().toList(),
        results::isCurrent,
        node -> Optional.of(node).filter(results::isCurrent).map(results::summary));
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
