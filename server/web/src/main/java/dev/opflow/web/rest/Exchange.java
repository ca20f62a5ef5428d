package dev.opflow.web.rest;

import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.RunReport;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.web.http.Blocking;
import dev.opflow.web.http.Refusal;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** One request and its answer. The work in between may wait, since it has a virtual thread. */
record Exchange(RoutingContext context) {
  private static final String JSON = "application/json";

  /** The run that the path names. */
  String runId() {
    return context.pathParam("id");
  }

  Optional<String> query(String name) {
    return context.queryParam(name).stream().findFirst();
  }

  String required(String name) {
    return query(name)
        .orElseThrow(() -> new Refusal(400, "Add \"%s=...\" to the address.".formatted(name)));
  }

  int number(String name, int min, int max, int fallback) {
    String text = query(name).orElse(Integer.toString(fallback));
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < min || Integer.parseInt(text) > max) {
      throw new Refusal(
          400,
          "\"%s\" takes a whole number from %d to %d, not \"%s\".".formatted(name, min, max, text));
    }
    return Integer.parseInt(text);
  }

  <T> Future<T> work(Supplier<T> work) {
    return Blocking.call(context, Thread::startVirtualThread, work).onFailure(this::fail);
  }

  void answerJson(int status, Supplier<Object> work) {
    answer(status, JSON, () -> Json.pretty(work.get()));
  }

  void answer(int status, String type, Supplier<String> work) {
    work(work).onSuccess(text -> send(status, type, text));
  }

  void fail(Throwable thrown) {
    Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    if (failure instanceof InvalidFlowException invalid) {
      ObjectNode body = Json.MAPPER.createObjectNode().put("error", invalid.getMessage());
      body.set(
          "problems", Json.tree(RunReport.of(RunOutcome.invalid(invalid.problems())).problems()));
      send(400, JSON, Json.pretty(body));
    } else {
      Refusal.answer(context, thrown);
    }
  }

  private void send(int status, String type, String text) {
    if (!context.response().closed()) {
      context.response().setStatusCode(status).putHeader("Content-Type", type).end(text);
    }
  }
}
