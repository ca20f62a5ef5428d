package dev.opflow.web.rest;

import static dev.opflow.web.rest.Exchange.handler;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Table;
import dev.opflow.engine.Engine;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.history.History;
import dev.opflow.engine.history.RestoredFlow;
import dev.opflow.engine.history.RunRecord;
import dev.opflow.web.http.Refusal;
import dev.opflow.web.http.Replies;
import dev.opflow.web.report.HtmlReport;
import dev.opflow.web.runs.RunQueue;
import dev.opflow.web.runs.RunResults;
import dev.opflow.web.transfers.TableDownload;
import io.vertx.core.Handler;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** The routes to what a run has left: its record, its result, its tables and its report. */
public final class ResultRoutes {
  private final Engine engine;
  private final History history;
  private final RunResults results;
  private final TableDownload download;
  private final HtmlReport report;

  /** The routes to the results of the runs of that queue, and of all others of the workspace. */
  public ResultRoutes(Engine engine, RunQueue queue, TableDownload download, HtmlReport report) {
    this.engine = engine;
    this.history = queue.history();
    this.results = new RunResults(engine, queue);
    this.download = download;
    this.report = report;
  }

  /** Adds the routes, which the router must already guard with the token. */
  public void install(Router router) {
    router.get("/v1/runs/:id/record").handler(json(this::record));
    router.get("/v1/runs/:id/result").handler(json(exchange -> ended(exchange).result()));
    router.get("/v1/runs/:id/summary").handler(handler(this::summary));
    router.get("/v1/runs/:id/table").handler(handler(this::table));
    router.get("/v1/runs/:id/report").handler(handler(this::report));
    router
        .post("/api/runs/:id/flow")
        .handler(json(exchange -> RestoredFlow.of(engine, record(exchange))));
  }

  private static Handler<RoutingContext> json(Function<Exchange, Object> page) {
    return handler(exchange -> exchange.answerJson(() -> page.apply(exchange)));
  }

  private void report(Exchange exchange) {
    exchange
        .work(() -> page(ended(exchange)))
        .onSuccess(page -> Replies.report(exchange.context(), page));
  }

  private String page(RunRecord record) {
    RunResults.Whole whole = results.whole(record).orElseThrow(() -> gone(record));
    return report.of(engine.catalog(), whole.file(), whole.outcome());
  }

  private void summary(Exchange exchange) {
    exchange.answer("text/plain; charset=utf-8", () -> ended(exchange).summary());
  }

  private void table(Exchange exchange) {
    String node = exchange.required("node");
    Optional<String> port = exchange.query("port");
    download.send(exchange.context(), node, () -> tableOf(ended(exchange), node, port));
  }

  private Table tableOf(RunRecord record, String node, Optional<String> port) {
    JsonNode told = record.result();
    for (String name : node.split("/", -1)) {
      told = told.path("nodes").path(name);
    }
    if (!told.path("state").asString("").equals("done")) {
      throw new Refusal(
          404,
          "No node \"%s\" gave a result in this run.%s"
              .formatted(node, Nearest.hint(node, record.addresses().keySet())));
    }
    if (!told.has("table")) {
      throw new Refusal(404, "The node \"%s\" has no table output.".formatted(node));
    }
    Map<String, Table> tables =
        results.result(record, node).orElseThrow(() -> gone(record)).tables();
    String chosen = port.orElseGet(() -> tables.keySet().iterator().next());
    return Optional.ofNullable(tables.get(chosen))
        .orElseThrow(
            () ->
                new Refusal(
                    404, "The node \"%s\" has no table output \"%s\".".formatted(node, chosen)));
  }

  private RunRecord ended(Exchange exchange) {
    RunRecord record = record(exchange);
    if (record.run().state().isUnderWay()) {
      throw new Refusal(
          409,
          "The run has not ended. Wait for it at /v1/runs/%s?wait=60.".formatted(exchange.runId()));
    }
    return record;
  }

  private RunRecord record(Exchange exchange) {
    try {
      return history
          .record(exchange.runId())
          .orElseThrow(() -> RunWatch.noSuchRun(exchange.runId()));
    } catch (ProblemException unreadable) {
      throw new Refusal(410, unreadable.getMessage());
    }
  }

  private static Refusal gone(RunRecord record) {
    return new Refusal(
        410,
        "The cache no longer has the results of this run. Its figures are still at /v1/runs/%s/result."
            .formatted(record.run().id()));
  }
}
