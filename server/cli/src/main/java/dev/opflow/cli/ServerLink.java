package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.RunReport;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.web.rest.RunRoutes;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.eclipse.jetty.client.CompletableResponseListener;
import org.eclipse.jetty.client.ContentResponse;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.StringRequestContent;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.client.ClientUpgradeRequest;
import org.eclipse.jetty.websocket.client.WebSocketClient;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Talks to a server through Jetty's clients, which nothing else loads. */
final class ServerLink implements AutoCloseable {
  private static final int MAX_ANSWER_BYTES = 1 << 30;

  /** The server pings a silent socket every ten seconds. */
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(60);

  private final ServerAddress address;
  private final HttpClient http = new HttpClient();
  private final WebSocketClient sockets = new WebSocketClient(http);

  ServerLink(ServerAddress address) {
    this.address = address;
    http.setFollowRedirects(false); // The token is for this server alone.
    http.setUserAgentField(new HttpField("User-Agent", RunRoutes.COMMAND_LINE_AGENT));
    http.setIdleTimeout(LONGEST_SILENCE.toMillis());
    sockets.setIdleTimeout(LONGEST_SILENCE);
    sockets.setMaxTextMessageSize(MAX_ANSWER_BYTES);
    LifeCycle.start(sockets);
    http.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
  }

  /** The body of a successful answer. */
  String get(String path) {
    return send(http.newRequest(address.base() + path));
  }

  /** The body of a successful answer. */
  String post(String path, JsonNode body) {
    return send(
        http.newRequest(address.base() + path)
            .method("POST")
            .body(new StringRequestContent("application/json", Json.write(body), UTF_8)));
  }

  /** Hands on a WebSocket's messages, and returns when it has closed or could not be opened. */
  void listen(String path, Consumer<String> onMessage) {
    Listener listener = new Listener(onMessage, new CompletableFuture<>());
    try {
      connect(path, listener).thenCompose(_ -> listener.closed()).join();
    } catch (CompletionException _) {
      // The caller can tell from the messages whether it has heard all.
    }
  }

  CompletableFuture<Session> connect(String path, Listener listener) {
    ClientUpgradeRequest upgrade =
        new ClientUpgradeRequest(URI.create(address.base().replaceFirst("http", "ws") + path));
    upgrade.setHeader("Authorization", authorization());
    try {
      return sockets.connect(listener, upgrade);
    } catch (IOException failure) {
      return CompletableFuture.failedFuture(failure);
    }
  }

  @Override
  public void close() {
    LifeCycle.stop(sockets);
  }

  @Override
  public String toString() {
    return address.toString();
  }

  private String authorization() {
    return "Bearer " + address.token();
  }

  private String send(Request request) {
    request.headers(headers -> headers.put("Authorization", authorization()));
    ContentResponse response;
    try {
      response = new CompletableResponseListener(request, MAX_ANSWER_BYTES).send().join();
    } catch (CompletionException failure) {
      throw Failure.of(
          RunOutcome.Status.FAILED,
          "The server at %s cannot be reached: %s.".formatted(address, reason(failure.getCause())));
    }
    String body = new String(response.getContent(), UTF_8);
    if (!HttpStatus.isSuccess(response.getStatus())) {
      throw refusal(response.getStatus(), Json.valueOrText(body));
    }
    return body;
  }

  private Failure refusal(int status, JsonNode body) {
    if (body.has("problems")) {
      return new Failure(
          RunOutcome.invalid(
              body.get("problems")
                  .valueStream()
                  .map(
                      told ->
                          Json.MAPPER.treeToValue(told, RunReport.ProblemReport.class).problem())
                  .toList()));
    }
    boolean callIsWrong =
        HttpStatus.isClientError(status) && status != HttpStatus.TOO_MANY_REQUESTS_429;
    String message =
        status == HttpStatus.UNAUTHORIZED_401
            ? "The server at %s refuses the token. Give the address that it printed, or set OPFLOW_TOKEN."
                .formatted(address)
            : body.path("error")
                .stringValue(
                    "%s answers with status %d, and not as Opflow does."
                        .formatted(address, status));
    return Failure.of(callIsWrong ? RunOutcome.Status.INVALID : RunOutcome.Status.FAILED, message);
  }

  /** Jetty's own messages describe its objects, and may quote a request. */
  private static String reason(@Nullable Throwable failure) {
    return switch (failure) {
      case ConnectException _ -> "nothing listens there";
      case UnknownHostException _ -> "the host name is unknown";
      case SocketTimeoutException _, TimeoutException _ -> "it does not answer";
      case SSLException _ -> "it has no TLS, or a certificate that Java does not trust";
      case null, default -> "the connection broke";
    };
  }

  /** A request that did not succeed, as the outcome of a run. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient RunOutcome outcome;

    Failure(RunOutcome outcome) {
      this.outcome = outcome;
    }

    static Failure of(RunOutcome.Status status, String message) {
      return new Failure(new RunOutcome(status, List.of(Problem.ofFlow(message)), Map.of()));
    }

    RunOutcome outcome() {
      return outcome;
    }

    @Override
    public String getMessage() {
      return outcome.problems().getFirst().message();
    }
  }

  /** Jetty calls only the methods of a public class. */
  public record Listener(Consumer<String> onMessage, CompletableFuture<Void> closed)
      implements Session.Listener.AutoDemanding {
    @Override
    public void onWebSocketText(String message) {
      onMessage.accept(message);
    }

    @Override
    public void onWebSocketError(Throwable cause) {
      closed.complete(null);
    }

    @Override
    public void onWebSocketClose(int status, String reason, Callback callback) {
      callback.succeed();
      closed.complete(null);
    }
  }
}
