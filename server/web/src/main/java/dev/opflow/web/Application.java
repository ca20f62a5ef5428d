package dev.opflow.web;

import dev.opflow.engine.Engine;
import dev.opflow.web.http.EditorFiles;
import dev.opflow.web.http.Failures;
import dev.opflow.web.http.Gatekeeper;
import dev.opflow.web.http.Replies;
import dev.opflow.web.models.VersionRoutes;
import dev.opflow.web.report.HtmlReport;
import dev.opflow.web.rest.ResultRoutes;
import dev.opflow.web.rest.RunRoutes;
import dev.opflow.web.runs.RunQueue;
import dev.opflow.web.serving.ServingRoutes;
import dev.opflow.web.session.Sessions;
import dev.opflow.web.socket.Client;
import dev.opflow.web.socket.Connection;
import dev.opflow.web.store.Examples;
import dev.opflow.web.store.FlowStore;
import dev.opflow.web.transfers.FlowDownloads;
import dev.opflow.web.transfers.TableDownload;
import dev.opflow.web.transfers.Uploads;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The parts of a server, and the routes that lead to them. */
final class Application implements AutoCloseable {
  private final Engine engine;
  private final Server.Options options;
  private final ExecutorService workers =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("opflow-request-", 1).daemon().factory());
  private final Examples examples;
  private final FlowStore store;
  private final RunQueue queue;
  private final Sessions sessions;
  private final ServingRoutes serving;

  /** Makes the workspace, if it is new. */
  Application(Engine engine, Server.Options options) throws IOException {
    this.engine = engine;
    this.options = options;
    examples = new Examples(options.examples(), engine);
    examples.fillNewWorkspace();
    Files.createDirectories(engine.workspace().plugins());
    store = new FlowStore(engine, examples);
    queue = new RunQueue(engine, options.cluster(), workers);
    sessions = new Sessions(engine, store, queue, workers);
    serving = new ServingRoutes(engine, sessions, workers);
  }

  /** A request passes the routes in the order in which they are added. */
  Router router(Vertx vertx) {
    Router router = Router.router(vertx);
    new Gatekeeper(options.host(), options.token()).install(router);
    router.get("/healthz").handler(context -> Replies.text(context, "text/plain", "ok\n"));
    serving.install(router);
    router.get("/ws").handler(this::openSocket);

    HtmlReport report = new HtmlReport(options.editor());
    TableDownload tables = new TableDownload(engine, options.cluster(), workers);
    new FlowDownloads(engine, store, sessions, tables, report, workers).install(router);
    new Uploads(engine, workers).install(router);
    new RunRoutes(engine, queue).install(router);
    new ResultRoutes(engine, queue, tables, report).install(router);
    new VersionRoutes(engine, workers).install(router);
    new EditorFiles(options.editor()).install(router);
    new Failures(engine.faults()).install(router);
    return router;
  }

  /** Loads what the first tab needs, while the user is still opening the address. */
  void warmUp() {
    workers.execute(
        () -> {
          var _ = Client.greeting(engine);
          examples
              .oneThatReadsAFile()
              .ifPresent(flow -> engine.plan(flow, engine.workspace().root()));
        });
  }

  /** Comes before the connections close, so that whoever waits for a run hears how it ended. */
  void stopRuns() {
    queue.close();
  }

  @Override
  public void close() {
    sessions.close();
    serving.close();
    workers.close();
  }

  private void openSocket(RoutingContext context) {
    Connection.accept(
        context.request(), workers, outbox -> new Client(engine, store, sessions, outbox));
  }
}
