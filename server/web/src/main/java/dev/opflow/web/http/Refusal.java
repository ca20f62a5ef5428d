package dev.opflow.web.http;

import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.CompletionException;

/** A request that is turned down with a status of its own. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  /** A refusal whose message is for the client. */
  public Refusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** Answers a request that has failed, in this or any other way. */
  public static void answer(RoutingContext context, Throwable thrown) {
    if (context.response().closed()) {
      return;
    }
    Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    if (failure instanceof Refusal refusal) {
      if (refusal.status == 503) {
        context.response().putHeader("Retry-After", "1");
      }
      Failures.refuse(context, refusal.status, String.valueOf(refusal.getMessage()));
    } else {
      context.fail(thrown);
    }
  }
}
