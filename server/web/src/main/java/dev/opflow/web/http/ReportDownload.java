package dev.opflow.web.http;

import dev.opflow.engine.Engine;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.plan.Plan;
import dev.opflow.web.protocol.NodeStatus;
import dev.opflow.web.report.HtmlReport;
import dev.opflow.web.report.ReportContent;
import dev.opflow.web.session.Session;
import dev.opflow.web.session.Sessions;
import dev.opflow.web.store.FlowStore;
import io.vertx.ext.web.RoutingContext;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Sends the report of a flow as the editor has it just now. */
public record ReportDownload(
    Engine engine, FlowStore store, Sessions sessions, HtmlReport report, Executor workers) {
  /** {@code GET /api/flows/FILE/report}. */
  public void send(RoutingContext context) {
    String file = context.pathParam("file");
    Blocking.call(context, workers, () -> report.page(content(file)))
        .onSuccess(page -> send(context, page))
        .onFailure(context::fail);
  }

  /** Answers with a page, as a file to save. */
  public static void send(RoutingContext context, String page) {
    context
        .response()
        .putHeader("Content-Type", "text/html; charset=utf-8")
        .putHeader("Content-Disposition", "attachment; filename=report.html")
        .end(page);
  }

  /** A stale result is left out, since it would stand beside settings that did not make it. */
  private ReportContent content(String file) {
    Session session = sessions.of(file);
    Map<String, NodeStatus> statuses = session.statuses();
    Plan plan = session.plan();
    Stream<Problem> ofRuns =
        plan.nodes().keySet().stream()
            .flatMap(node -> Stream.ofNullable(statuses.get(node)))
            .flatMap(status -> status.problems().stream());
    return ReportContent.of(
        plan.catalog(),
        new FlowFile(FlowFile.read(store.existing(file)).document(), plan.flow()),
        Stream.concat(plan.problems().stream(), ofRuns).distinct().toList(),
        session::isCurrent,
        node -> session.isCurrent(node) ? Optional.of(session.summary(node)) : Optional.empty());
  }
}
