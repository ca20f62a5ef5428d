package dev.opflow.web.serving;

import dev.opflow.api.Port;
import dev.opflow.engine.Engine;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.json.Json;
import dev.opflow.web.http.Blocking;
import dev.opflow.web.http.Refusal;
import dev.opflow.web.http.Replies;
import dev.opflow.web.http.RequestBody;
import dev.opflow.web.session.Sessions;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The routes of TensorFlow Serving and KServe V1 under {@code /v1/models}, and those by which the
 * editor publishes. The event loop only moves bytes: all reading, scoring and writing is done on
 * other threads.
 */
public final class ServingRoutes implements AutoCloseable {
  private static final String NAME = "name";

  private final ModelFolder folder;
  private final Publisher publisher;
  private final Executor workers;

  /** Starts to load the workspace's models. */
  public ServingRoutes(Engine engine, Sessions sessions, Executor workers) {
    this.folder = new ModelFolder(engine, workers);
    this.publisher = new Publisher(engine, sessions, folder);
    this.workers = workers;
  }

  /** Adds the routes, after the check of the token. */
  public void install(Router router) {
    router.postWithRegex("/v1/models/(?<name>[^/]+)(?::|%3[Aa])predict").handler(this::predict);
    router.get("/v1/models").handler(context -> describeAll(context, ModelPages::list));
    router.get("/v1/models/:name").handler(this::status);
    router.get("/v1/models/:name/metadata").handler(this::metadata);
    router.get("/api/served").handler(context -> describeAll(context, ServedModel::of));
    router.put("/api/served/:name").handler(this::publish);
    router.delete("/api/served/:name").handler(this::withdraw);
  }

  @Override
  public void close() {
    folder.close();
  }

  private void predict(RoutingContext context) {
    Future<byte[]> body =
        RequestBody.of(
            context.request(),
            Predictions.MAX_BODY_BYTES,
            "Send fewer rows at once, or score a file with opflow predict.");
    body.compose(_ -> find(context))
        .compose(servable -> ask(context, answering(servable), body.result()))
        .onComplete(answer -> send(context, answer), context::fail);
  }

  private static Future<byte[]> ask(RoutingContext context, Version version, byte[] body) {
    CompletableFuture<byte[]> answer = version.predictions().ask(body);
    context.response().closeHandler(_ -> answer.cancel(false));
    return Blocking.onEventLoop(context, answer);
  }

  /** As in KServe, a model that cannot answer has the status 503, so that a probe need not read. */
  private void status(RoutingContext context) {
    reply(
        context,
        find(context)
            .map(
                servable -> {
                  context.response().setStatusCode(servable.version().isPresent() ? 200 : 503);
                  return () -> ModelPages.status(servable);
                }));
  }

  private void metadata(RoutingContext context) {
    reply(
        context,
        find(context).map(found -> () -> ModelPages.metadata(found.name(), answering(found))));
  }

  private void describeAll(RoutingContext context, Function<List<Servable>, Object> page) {
    reply(
        context,
        Blocking.onEventLoop(context, folder.refresh()).map(_ -> () -> page.apply(folder.all())));
  }

  /** {@code PUT /api/served/NAME?flow=FILE&node=NODE&port=PORT&anyway=true}. */
  private void publish(RoutingContext context) {
    HttpServerRequest request = context.request();
    Publisher.Order order =
        new Publisher.Order(
            context.pathParam(NAME),
            request.getParam("flow", ""),
            request.getParam("node", ""),
            request.getParam("port", Port.MODEL.name()),
            Boolean.parseBoolean(request.getParam("anyway")));
    reply(context, Future.succeededFuture(() -> ServedModel.of(publisher.publish(order))));
  }

  private void withdraw(RoutingContext context) {
    reply(
        context,
        find(context).map(found -> () -> Map.of("path", publisher.withdraw(found.name()))));
  }

  /** A name that is not known may be that of a file which has only just been written. */
  private Future<Servable> find(RoutingContext context) {
    String name = context.pathParam(NAME);
    return folder
        .find(name)
        .map(Future::succeededFuture)
        .orElseGet(
            () ->
                Blocking.onEventLoop(context, folder.refresh())
                    .map(_ -> folder.find(name).orElseThrow(() -> unknown(name))));
  }

  private Refusal unknown(String name) {
    List<String> names = folder.all().stream().map(Servable::name).toList();
    return new Refusal(
        404,
        "No model \"%s\" is served.%s"
            .formatted(
                name,
                names.isEmpty()
                    ? " Publish one in the editor, or put its file in the workspace's models folder."
                    : Nearest.hint(name, names)));
  }

  private static Version answering(Servable servable) {
    return servable.version().orElseThrow(() -> new Refusal(503, servable.problem().orElseThrow()));
  }

  /** Makes and writes a page on a worker. */
  private void reply(RoutingContext context, Future<Supplier<Object>> page) {
    page.compose(
            make ->
                Blocking.call(context, workers, () -> Json.MAPPER.writeValueAsBytes(make.get())))
        .onComplete(json -> send(context, json), context::fail);
  }

  private static void send(RoutingContext context, byte[] json) {
    Replies.bytes(context, Replies.JSON, json);
  }
}
