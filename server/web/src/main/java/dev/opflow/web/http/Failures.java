package dev.opflow.web.http;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.RunReport;
import dev.opflow.engine.run.RunOutcome;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import tools.jackson.databind.node.ObjectNode;

/** Answers every failed request with {@code {"error": "..."}}, whatever a route has thrown. */
public record Failures(FaultLog faults) {
  /** Makes the router answer in this way. */
  public void install(Router router) {
    router.errorHandler(400, context -> refuse(context, 400, "The request is malformed."));
    router.errorHandler(404, context -> refuse(context, 404, "There is nothing at this address."));
    router.errorHandler(
        405, context -> refuse(context, 405, "This address does not take that method."));
    // After an error handler, Vert.x ends the response at once, but a fault is first logged.
    router.route().failureHandler(this::explain);
  }

  private void explain(RoutingContext context) {
    if (context.statusCode() != 500) {
      context.next();
    } else if (!context.response().closed()) {
      explain(
          context, Objects.requireNonNullElseGet(context.failure(), IllegalStateException::new));
    }
  }

  private void explain(RoutingContext context, Throwable failure) {
    switch (failure) {
      case CompletionException wrapper when wrapper.getCause() != null ->
          explain(context, wrapper.getCause());
      case IOException io -> explain(context, new UncheckedIOException(io));
      case Refusal refusal -> refuse(context, refusal.status(), refusal.getMessage());
      case ProblemException problem -> refuse(context, 400, problem.getMessage());
      case InvalidFlowException invalid -> answer(context, 400, withProblems(invalid));
      default ->
          context
              .vertx()
              .executeBlocking(() -> faults.explain("The server", failure))
              .onSuccess(problem -> refuse(context, 500, problem.getMessage()));
    }
  }

  private static ObjectNode withProblems(InvalidFlowException invalid) {
    RunReport report = RunReport.of(RunOutcome.invalid(invalid.problems()));
    return error(invalid.getMessage()).set("problems", Json.tree(report.problems()));
  }

  private static void refuse(RoutingContext context, int status, String message) {
    answer(context, status, error(message));
  }

  private static ObjectNode error(String message) {
    return Json.MAPPER.createObjectNode().put("error", message);
  }

  private static void answer(RoutingContext context, int status, ObjectNode body) {
    if (context.response().headWritten()) {
      context.request().connection().close();
      return;
    }
    if (status == 503) {
      context.response().putHeader("Retry-After", "1");
    }
    context.response().setStatusCode(status);
    Replies.json(context, body);
  }
}
