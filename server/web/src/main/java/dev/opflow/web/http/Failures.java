package dev.opflow.web.http;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.json.Json;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;

/** Answers every failed request with {@code {"error": "..."}}. */
public final class Failures {
  private final FaultLog faults;

  /** Logs the server's own faults there. */
  public Failures(FaultLog faults) {
    this.faults = faults;
  }

  /** Makes the router answer in this way. */
  public void install(Router router) {
    router.errorHandler(400, context -> refuse(context, 400, "The request is malformed."));
    router.errorHandler(404, context -> refuse(context, 404, "There is nothing at this address."));
    router.errorHandler(
        405, context -> refuse(context, 405, "This address does not take that method."));
    // After an error handler, Vert.x ends the response at once, but a fault is first logged.
    router
        .route()
        .failureHandler(
            context -> {
              if (context.statusCode() == 500) {
                explain(context);
              } else {
                context.next();
              }
            });
  }

  /** Ends a request with an error. */
  public static void refuse(RoutingContext context, int status, String message) {
    if (context.response().headWritten()) {
      context.request().connection().close();
    } else {
      context
          .response()
          .setStatusCode(status)
          .putHeader("Content-Type", "application/json")
          .end(Json.write(Map.of("error", message)));
    }
  }

  private void explain(RoutingContext context) {
    Throwable thrown = Objects.requireNonNullElseGet(context.failure(), IllegalStateException::new);
    Throwable failure =
        thrown instanceof CompletionException
            ? Objects.requireNonNullElse(thrown.getCause(), thrown)
            : thrown;
    switch (failure) {
      case ProblemException _, InvalidFlowException _ ->
          refuse(context, 400, String.valueOf(failure.getMessage()));

      default ->
          context
              .vertx()
              .executeBlocking(
                  () ->
                      faults.explain(
                          "The server",
                          failure instanceof IOException io
                              ? new UncheckedIOException(io)
                              : failure))
              .onSuccess(problem -> refuse(context, 500, problem.getMessage()));
    }
  }
}
