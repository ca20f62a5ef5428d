package dev.opflow.web.rest;

import dev.opflow.engine.json.Json;
import dev.opflow.web.http.Blocking;
import dev.opflow.web.http.Refusal;
import dev.opflow.web.http.Replies;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.math.NumberUtils;

/** One request and its answer. The work in between may wait, since it has a virtual thread. */
record Exchange(RoutingContext context) {
  /** Lets a router call a route with an exchange. */
  static Handler<RoutingContext> handler(Consumer<Exchange> route) {
    return context -> route.accept(new Exchange(context));
  }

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
    int number = NumberUtils.toInt(text, min - 1);
    if (number < min || number > max) {
      throw new Refusal(
          400,
          "\"%s\" takes a whole number from %d to %d, not \"%s\".".formatted(name, min, max, text));
    }
    return number;
  }

  /** If the work fails, so does the request. */
  <T> Future<T> work(Supplier<T> work) {
    return Blocking.call(context, Thread::startVirtualThread, work).onFailure(context::fail);
  }

  void answerJson(Supplier<Object> work) {
    answer(Replies.JSON, () -> Json.pretty(work.get()));
  }

  void answer(String type, Supplier<String> work) {
    work(work).onSuccess(text -> Replies.text(context, type, text));
  }
}
