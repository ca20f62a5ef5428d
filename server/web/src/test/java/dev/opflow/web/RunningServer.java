package dev.opflow.web;

import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.web.protocol.Request;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Route;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.websocket.client.WebSocketClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real server on loopback for each test, with a small flow and the examples in its workspace. */
abstract class RunningServer {
  static final String TOKEN = "open sesame+1";
  static final String FLOW = "small.flow.json";

  private static final Catalog CATALOG =
      Catalog.withInstalled(List.of(new Endless(), new Stubborn()));

  @TempDir Path folder;
  Path workspace;
  Server server;
  final WebSocketClient jetty = new WebSocketClient();
  private Engine engine;

  @BeforeEach
  void startWithSmallFlow() throws Exception {
    workspace = folder.resolve("workspace");
    Files.writeString(
        Files.createDirectories(folder.resolve("editor")).resolve("index.html"), "the editor");
    jetty.setMaxTextMessageSize(1 << 24);
    jetty.start();
    start();
    Files.writeString(workspace.resolve("data/small.csv"), "n,word\n3,pear\n1,\n,Apple\n2,fig\n");
    Files.writeString(
        workspace.resolve(FLOW),
        """
        {"format": 1, "name": "Small", "nodes": {
          "read": {"operator": "read-file", "settings": {"path": "data/small.csv"}},
          "slow": {"operator": "endless", "inputs": {"table": "read"}}}}
        """);
  }

  @AfterEach
  void stopAll() throws Exception {
    jetty.stop();
    stop();
  }

  void start() throws IOException {
    Workspace place = new Workspace(workspace);
    engine =
        new Engine(
            CATALOG, place, Access.confinedTo(place, List.of()), 2, Engine.DEFAULT_CACHE_BYTES);
    server = new Server(engine, options());
  }

  /** The routes that such a server has. */
  List<Route> routes() throws IOException {
    Vertx vertx = Vertx.vertx();
    try (Application application = new Application(engine, options())) {
      application.stopRuns();
      return application.router(vertx).getRoutes();
    } finally {
      vertx.close().await();
    }
  }

  private Server.Options options() {
    return new Server.Options(
        "127.0.0.1", 0, TOKEN, folder.resolve("editor"), Path.of("../../flows"), cluster());
  }

  /** The cluster that the server offers. */
  Optional<ClusterLink> cluster() {
    return Optional.empty();
  }

  void stop() {
    server.close();
    engine.close();
  }

  SocketClient connect() throws IOException {
    return SocketClient.connect(jetty, server.port(), Map.of("Authorization", "Bearer " + TOKEN));
  }

  SocketClient open(String file, String client) throws IOException {
    SocketClient socket = connect();
    socket.ask(new Request.Open(file, client));
    return socket;
  }

  HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path));
  }

  HttpRequest.Builder authorised(String path) {
    return request(path).header("Authorization", "Bearer " + TOKEN);
  }

  static HttpResponse<String> send(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
  }
}
