package dev.opflow.web.socket;

import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.ServerWebSocket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Moves one socket's messages to and from worker threads, and never lets either side pile up. */
public final class Connection {
  private static final int MAX_CALLS_UNDER_WAY = 32;

  private static final long MILLISECONDS_BETWEEN_LOOKS_AT_PLUGINS = 500;

  private final ServerWebSocket socket;
  private final Executor workers;
  private int callsUnderWay;

  /** The end of the line in which calls take their turn. Only the event loop touches it. */
  private CompletableFuture<?> line = CompletableFuture.completedFuture(null);

  private Connection(ServerWebSocket socket, Executor workers) {
    this.socket = socket;
    this.workers = workers;
  }

  /**
   * Turns a request into a socket, and serves that until it closes.
   *
   * @param clients makes the client that hears through an outbox
   */
  public static void accept(
      HttpServerRequest request, Executor workers, Function<Consumer<String>, Client> clients) {
    request
        .toWebSocket()
        .onSuccess(
            socket -> {
              MessageRules.applyTo(socket, request.connection());
              new Connection(socket, workers).serve(clients);
            });
  }

  private void serve(Function<Consumer<String>, Client> clients) {
    Outbox outbox = new Outbox(socket);
    Client client = clients.apply(outbox::send);
    socket.textMessageHandler(text -> receive(client, text));
    Vertx vertx = Vertx.currentContext().owner();
    long looking =
        vertx.setPeriodic(MILLISECONDS_BETWEEN_LOOKS_AT_PLUGINS, _ -> inTurn(client::greet));
    Handler<Void> leave =
        _ -> {
          vertx.cancelTimer(looking);
          inTurn(client::leave);
        };
    socket.closeHandler(leave);
    outbox.whenDropped().onSuccess(leave);
    inTurn(client::greet);
  }

  private void receive(Client client, String text) {
    countCalls(1);
    inTurn(() -> client.handle(text, workers, () -> countCalls(-1)));
  }

  private void inTurn(Runnable task) {
    line = line.whenCompleteAsync((_, _) -> task.run(), workers);
  }

  private synchronized void countCalls(int change) {
    callsUnderWay += change;
    if (change > 0 && callsUnderWay == MAX_CALLS_UNDER_WAY) {
      socket.pause();
    } else if (change < 0 && callsUnderWay == MAX_CALLS_UNDER_WAY - 1) {
      socket.resume();
    }
  }
}
