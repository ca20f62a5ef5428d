package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.client.ClientUpgradeRequest;
import org.eclipse.jetty.websocket.client.WebSocketClient;

/** {@code opflow serve} in a process of its own, with little memory and a patience that ends. */
final class CappedServer implements AutoCloseable {
  /** It catches a hang, and measures nothing. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static final String TOKEN = "capped";

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process process;
  private final int port;

  /** Running out of memory ends the process, so that no handler can pass that off as a refusal. */
  CappedServer(Path workspace, int megabytes) throws IOException {
    ProcessBuilder command =
        Program.of(
                List.of(
                    "-Xmx" + megabytes + "m", "-XX:+ExitOnOutOfMemoryError", Program.QUICK_START),
                Main.class,
                "serve",
                "--port=0",
                "--no-browser",
                "--workspace=" + workspace)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    command.environment().put("OPFLOW_TOKEN", TOKEN);
    process = command.start();
    port = URI.create(process.inputReader().readLine()).getPort();
  }

  /** The body of the answer. */
  String send(String method, String path, String body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header("Authorization", "Bearer " + TOKEN)
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .timeout(PATIENCE)
            .build();
    return client.send(request, HttpResponse.BodyHandlers.ofString()).body();
  }

  /** The answer to the head of an upload, whose body never comes. */
  String announceUpload(long bytes) throws IOException {
    String head =
        "PUT /api/data?name=a.csv HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n"
            .formatted(TOKEN, bytes);
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout((int) PATIENCE.toMillis());
      socket.getOutputStream().write(head.getBytes(UTF_8));
      return new Scanner(socket.getInputStream(), UTF_8).useDelimiter("}").next();
    }
  }

  /** The refusal of a message on a new socket, or the reason for which that is closed. */
  String refusalOf(String message) throws Exception {
    return refusalAfter(socket -> socket.sendText(message, Callback.NOOP));
  }

  /** The same, for a message that is not cut into frames. */
  String refusalOfOneFrame(String message) throws Exception {
    return refusalAfter(
        socket -> {
          socket.setMaxFrameSize(0);
          socket.sendText(message, Callback.NOOP);
        });
  }

  /** The same, for a message that is no text. */
  String refusalOf(byte[] message) throws Exception {
    return refusalAfter(socket -> socket.sendBinary(ByteBuffer.wrap(message), Callback.NOOP));
  }

  private String refusalAfter(Consumer<Session> sending) throws Exception {
    ClientUpgradeRequest request =
        new ClientUpgradeRequest(URI.create("ws://127.0.0.1:" + port + "/ws"));
    request.setHeader("Authorization", "Bearer " + TOKEN);
    WebSocketClient jetty = new WebSocketClient();
    jetty.setMaxTextMessageSize(Integer.MAX_VALUE);
    jetty.start();
    try {
      RefusalListener listener = new RefusalListener();
      sending.accept(jetty.connect(listener, request).join());
      return listener.refusal.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } finally {
      jetty.stop();
    }
  }

  /** Jetty takes only public listeners. */
  public static final class RefusalListener implements Session.Listener.AutoDemanding {
    private final CompletableFuture<String> refusal = new CompletableFuture<>();

    @Override
    public void onWebSocketText(String text) {
      if (text.startsWith("{\"type\":\"Refusal\"")) {
        refusal.complete(text);
      }
    }

    @Override
    public void onWebSocketClose(int status, String reason, Callback callback) {
      refusal.complete(reason);
      callback.succeed();
    }
  }

  @Override
  public void close() {
    client.shutdownNow();
    process.destroyForcibly().onExit().join();
  }
}
