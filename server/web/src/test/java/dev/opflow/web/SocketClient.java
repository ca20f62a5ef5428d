package dev.opflow.web;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.flow.Change;
import dev.opflow.engine.json.Json;
import dev.opflow.web.protocol.Call;
import dev.opflow.web.protocol.Request;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.client.ClientUpgradeRequest;
import org.eclipse.jetty.websocket.client.WebSocketClient;
import tools.jackson.databind.JsonNode;

/** Speaks the protocol through Jetty's WebSocket client, and keeps what it has heard. */
public final class SocketClient implements Session.Listener.AutoDemanding {
  private static final long PATIENCE_IN_SECONDS = 60;

  private final BlockingQueue<JsonNode> incoming = new LinkedBlockingQueue<>();
  private final List<JsonNode> heard = new ArrayList<>();
  private final Map<String, JsonNode> nodes = new HashMap<>();
  private Session session;
  private long calls;
  private long edits;

  static SocketClient connect(WebSocketClient jetty, int port, Map<String, String> headers)
      throws IOException {
    return connect(jetty, port, "/ws", headers);
  }

  static SocketClient connect(
      WebSocketClient jetty, int port, String path, Map<String, String> headers)
      throws IOException {
    ClientUpgradeRequest request =
        new ClientUpgradeRequest(URI.create("ws://127.0.0.1:" + port + path));
    headers.forEach(request::setHeader);
    SocketClient client = new SocketClient();
    client.session = jetty.connect(client, request).join();
    return client;
  }

  @Override
  public void onWebSocketText(String text) {
    incoming.add(Json.MAPPER.readTree(text));
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    // A test sees a broken connection as the answer that does not come.
  }

  /** Sends any text, and gives the reply or the refusal. */
  JsonNode send(String text) {
    session.sendText(text, Callback.NOOP);
    return next(event -> event.has("id"));
  }

  JsonNode attempt(Request request) {
    return send(Json.write(new Call(++calls, request)));
  }

  /** The answer to a request that must succeed. */
  JsonNode ask(Request request) {
    JsonNode reply = attempt(request);
    assertThat(reply.path("type").asString()).as(reply.toString()).isEqualTo("Reply");
    return reply.path("answer");
  }

  /** The message for a request that must be refused. */
  String refusal(Request request) {
    JsonNode reply = attempt(request);
    assertThat(reply.path("type").asString()).as(reply.toString()).isEqualTo("Refusal");
    return reply.path("message").asString();
  }

  /** The next edit, which sets the value at a path such as {@code nodes/read/settings/path}. */
  Request.Edit edit(String path, String value) {
    return new Request.Edit(
        ++edits, List.of(new Change(List.of(path.split("/", -1)), Json.valueOrText(value))));
  }

  /** Runs the targets to the end. */
  void run(String... targets) {
    ask(new Request.Start(List.of(targets)));
    // The start is told before the reply, and the end of a quick run may be too.
    while (latest("Status").path("running").asBoolean()) {
      next(event -> is(event, "Status"));
    }
  }

  /** Waits until a node is in the state, and gives its status. */
  JsonNode await(String node, String state) {
    while (!nodes.containsKey(node) || !nodes.get(node).path("state").asString().equals(state)) {
      next(_ -> true);
    }
    return nodes.get(node);
  }

  /** Waits for an event of the type, unless one has come already, and gives the latest. */
  JsonNode latest(String type) {
    return all(type).isEmpty() ? next(event -> is(event, type)) : all(type).getLast();
  }

  List<JsonNode> all(String type) {
    return heard.stream().filter(event -> is(event, type)).toList();
  }

  JsonNode next(Predicate<JsonNode> wanted) {
    while (true) {
      JsonNode event = take();
      heard.add(event);
      if (is(event, "Status")) {
        event.path("nodes").forEachEntry(nodes::put);
      }
      if (wanted.test(event)) {
        return event;
      }
    }
  }

  void disconnect() {
    session.disconnect();
  }

  static boolean is(JsonNode event, String type) {
    return event.path("type").asString().equals(type);
  }

  private JsonNode take() {
    try {
      return requireNonNull(
          incoming.poll(PATIENCE_IN_SECONDS, TimeUnit.SECONDS),
          () -> "nothing more came; the nodes are " + nodes);
    } catch (InterruptedException interrupted) {
      throw new AssertionError(interrupted);
    }
  }
}
