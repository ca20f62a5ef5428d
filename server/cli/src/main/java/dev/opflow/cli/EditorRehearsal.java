package dev.opflow.cli;

import dev.opflow.api.Port;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.json.Json;
import dev.opflow.web.protocol.Call;
import dev.opflow.web.protocol.Request;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;

/** The part of the {@link Rehearsal} that asks a server what a tab asks of it first. */
final class EditorRehearsal {
  private static final Request.Span SOME = new Request.Span(0, 10);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private EditorRehearsal() {}

  /** Opens a flow whose node "read" has a result. */
  static void perform(ServerLink server, String flow) throws InterruptedException {
    List<Request> requests =
        List.of(
            new Request.ListFlows(),
            new Request.Open(flow, "rehearsal"),
            new Request.Edit(1, List.of(new Change(List.of("name"), Json.tree("Rehearsal")))),
            new Request.DescribeForm("read"),
            new Request.DescribeResults("read"),
            new Request.ReadPage("read", Port.TABLE.name(), SOME, SOME, Optional.empty()),
            new Request.ProfileColumns("read", Port.TABLE.name(), SOME));
    Semaphore answers = new Semaphore(0);
    ServerLink.Listener listener =
        new ServerLink.Listener(
            message -> answers.release(Json.valueOrText(message).has("id") ? 1 : 0),
            new CompletableFuture<>());
    try (Session socket = server.connect("/ws", listener).join()) {
      requests.forEach(request -> socket.sendText(Json.write(new Call(0, request)), Callback.NOOP));
      var _ = answers.tryAcquire(requests.size(), PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }
  }
}
