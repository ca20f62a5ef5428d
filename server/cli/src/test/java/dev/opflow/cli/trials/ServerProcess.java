package dev.opflow.cli.trials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.cli.Program;
import dev.opflow.engine.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.client.ClientUpgradeRequest;
import org.eclipse.jetty.websocket.client.WebSocketClient;
import tools.jackson.databind.JsonNode;

/** {@code opflow serve} on loopback, in a process of its own. */
final class ServerProcess {
  private static final List<String> JAVA_OPTIONS =
      List.of(
          "-Xmx512m",
          "-XX:MarkSweepAlwaysCompactCount=1",
          Program.QUICK_START,
          // What a cache would give up is no leak.
          "-XX:SoftRefLRUPolicyMSPerMB=0");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final WebSocketClient sockets = new WebSocketClient();
  private final Process process;
  private final int port;
  private final String token;

  /** Returns once it listens. Its cache is small, so that it is often trimmed. */
  ServerProcess(Path workspace) throws IOException {
    process = launch(workspace, "serve", "--port", "0", "--no-browser", "--cache-size", "4");
    String printed = process.inputReader().readLine();
    if (printed == null) {
      throw new IOException(new String(process.getErrorStream().readAllBytes(), UTF_8));
    }
    URI address = URI.create(printed);
    port = address.getPort();
    token = address.getQuery().substring("token=".length());
    sockets.setMaxTextMessageSize(-1);
    sockets.setIdleTimeout(Duration.ZERO);
    LifeCycle.start(sockets);
  }

  /** Starts any opflow command. */
  static Process launch(Path workspace, String... arguments) throws IOException {
    ProcessBuilder builder = Program.of(JAVA_OPTIONS, Vitals.class, (Object[]) arguments);
    builder.command().add("--workspace=" + workspace);
    builder.environment().remove("OPFLOW_TOKEN");
    return builder.start();
  }

  long pid() {
    return process.pid();
  }

  int port() {
    return port;
  }

  String token() {
    return token;
  }

  /** SIGKILL. */
  void kill() {
    process.destroyForcibly().onExit().join();
    http.shutdownNow();
    LifeCycle.stop(sockets);
  }

  /** As Ctrl+C does. */
  void stop() {
    process.toHandle().destroy();
    process.onExit().join();
  }

  Vitals vitals() throws IOException {
    process.outputWriter().append('\n').flush();
    return Json.MAPPER.readValue(process.inputReader().readLine(), Vitals.class);
  }

  Session connect(Session.Listener listener) throws IOException {
    ClientUpgradeRequest request =
        new ClientUpgradeRequest(URI.create("ws://127.0.0.1:%d/ws".formatted(port)));
    request.setHeader("Authorization", "Bearer " + token);
    return sockets.connect(listener, request).join();
  }

  /** Runs the training flow on that sample to its end, and gives the run's entry. */
  JsonNode train(int sample) throws IOException, InterruptedException {
    String order = Json.write(Map.of("flow", Trial.TRAINING, "set", Map.of("data.sample", sample)));
    return json(send(request("/v1/runs?wait=90").POST(BodyPublishers.ofString(order))));
  }

  HttpResponse<String> upload(String name, byte[] content)
      throws IOException, InterruptedException {
    return send(request("/api/data?name=" + name).PUT(BodyPublishers.ofByteArray(content)));
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return json(send(request(path)));
  }

  /** The body of an answer that must be a success. */
  static JsonNode json(HttpResponse<String> response) {
    assertThat(response.statusCode()).as(response.body()).isBetween(200, 201);
    return Json.MAPPER.readTree(response.body());
  }

  HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
        .timeout(Trial.PATIENCE)
        .header("Authorization", "Bearer " + token);
  }

  HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
    return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
