package dev.opflow.web.rest;

import static dev.opflow.web.rest.Exchange.handler;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.engine.Engine;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.history.History;
import dev.opflow.engine.history.Starter;
import dev.opflow.web.http.Refusal;
import dev.opflow.web.http.Replies;
import dev.opflow.web.http.RequestBody;
import dev.opflow.web.runs.RunQueue;
import dev.opflow.web.runs.ServerRun;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * The routes that start, watch, stop and list runs. {@link ResultRoutes} has what comes of them.
 */
public final class RunRoutes {
  /** How {@code opflow run --server} introduces itself. */
  public static final String COMMAND_LINE_AGENT = "opflow-run";

  private static final int MAX_WAIT_SECONDS = 3_600;
  private static final int DEFAULT_PAGE = 50;
  private static final int MAX_PAGE = 500;

  /** An operator looks for a stop at least once a second. */
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

  private final Engine engine;
  private final RunQueue queue;
  private final History history;
  private final RunWatch watch;

  /** The routes to the runs of that queue, and to all others of the workspace. */
  public RunRoutes(Engine engine, RunQueue queue) {
    this.engine = engine;
    this.queue = queue;
    this.history = queue.history();
    this.watch = new RunWatch(queue);
  }

  /** Adds the routes, which the router must already guard with the token. */
  public void install(Router router) {
    router.get("/v1/openapi.json").handler(handler(RunRoutes::describe));
    router.post("/v1/runs").handler(handler(this::start));
    router.get("/v1/runs").handler(handler(this::list));
    router.get("/v1/runs/:id").handler(handler(this::status));
    router.delete("/v1/runs/:id").handler(handler(this::delete));
    router.post("/v1/runs/:id/cancel").handler(handler(this::cancel));
    router.get("/v1/runs/:id/events").handler(handler(this::follow));
    router.get("/v1/trend").handler(handler(this::trend));
  }

  private static void describe(Exchange exchange) {
    exchange.answer(
        Replies.JSON,
        () -> {
          try (InputStream description = RunRoutes.class.getResourceAsStream("openapi.json")) {
            return new String(description.readAllBytes(), UTF_8);
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
  }

  private void start(Exchange exchange) {
    Duration patience = patience(exchange);
    RoutingContext context = exchange.context();
    Starter starter =
        COMMAND_LINE_AGENT.equals(context.request().getHeader("User-Agent"))
            ? Starter.COMMAND_LINE
            : Starter.REST;
    RequestBody.of(context.request(), FlowFile.MAX_BYTES, "Upload data at /api/data.")
        .onFailure(context::fail)
        .compose(body -> exchange.work(() -> submit(body, starter, patience)))
        .onSuccess(
            run -> {
              String address = "/v1/runs/" + run.get("id").asString();
              context.response().setStatusCode(201).putHeader("Location", address);
              exchange.answerJson(() -> run);
            });
  }

  private ObjectNode submit(byte[] body, Starter starter, Duration patience) {
    StartRequest request = StartRequest.parse(body);
    StartRequest.Accepted accepted = request.accept(engine, starter);
    ServerRun run =
        queue
            .submit(accepted.order().on(queue.clusterIf(request.onCluster())), Optional.empty())
            .orElseThrow(() -> new Refusal(429, queue.refusal()));
    ObjectNode standing = watch.after(run.id(), patience).json();
    accepted.notice().ifPresent(notice -> standing.put("notice", notice));
    return standing;
  }

  private void list(Exchange exchange) {
    Optional<String> flow = exchange.query("flow");
    Optional<String> before = exchange.query("before");
    int limit = exchange.number("limit", 1, MAX_PAGE, DEFAULT_PAGE);
    exchange.answerJson(() -> history.list(flow, before, limit));
  }

  private void status(Exchange exchange) {
    Duration patience = patience(exchange);
    exchange.answerJson(() -> watch.after(exchange.runId(), patience).json());
  }

  private void cancel(Exchange exchange) {
    String id = exchange.runId();
    exchange.answerJson(
        () -> {
          Optional<ServerRun> own = queue.find(id);
          if (own.isEmpty() && !watch.now(id).hasEnded()) {
            throw new Refusal(
                409, "Another process is running this. Stop it where it was started.");
          }
          own.ifPresent(queue::cancel);
          return watch.after(id, TIME_TO_STOP).json();
        });
  }

  private void delete(Exchange exchange) {
    String id = exchange.runId();
    exchange.answerJson(
        () -> {
          RunWatch.Standing last = watch.now(id);
          if (!last.hasEnded()) {
            throw new Refusal(409, "The run is under way. Stop it first.");
          }
          history.delete(id);
          return last.json();
        });
  }

  private void follow(Exchange exchange) {
    String id = exchange.runId();
    HttpServerRequest request = exchange.context().request();
    if (!request.canUpgradeToWebSocket()) {
      throw new Refusal(
          400, "This address is a WebSocket. Without one, ask for /v1/runs/ID?wait=60.");
    }
    request.pause();
    exchange
        .work(() -> watch.now(id))
        .onFailure(_ -> request.resume())
        .compose(_ -> request.toWebSocket())
        .onSuccess(socket -> Thread.startVirtualThread(() -> watch.stream(id, socket)));
  }

  private void trend(Exchange exchange) {
    String flow = exchange.required("flow");
    Optional<String> metric = exchange.query("metric");
    exchange.answerJson(() -> history.trend(flow, metric));
  }

  private static Duration patience(Exchange exchange) {
    return Duration.ofSeconds(exchange.number("wait", 0, MAX_WAIT_SECONDS, 0));
  }
}
