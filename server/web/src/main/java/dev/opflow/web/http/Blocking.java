package dev.opflow.web.http;

import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Moves work off the event loop, and its answer back. */
public final class Blocking {
  private Blocking() {}

  /** The answer of work that the workers do. */
  public static <T> Future<T> call(RoutingContext context, Executor workers, Supplier<T> work) {
    return onEventLoop(context, CompletableFuture.supplyAsync(work, workers));
  }

  /** The answer of work that is under way elsewhere. */
  public static <T> Future<T> onEventLoop(RoutingContext context, CompletableFuture<T> answer) {
    return Future.fromCompletionStage(answer, context.vertx().getOrCreateContext());
  }
}
