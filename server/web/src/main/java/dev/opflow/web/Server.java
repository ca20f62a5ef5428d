package dev.opflow.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.engine.Engine;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.web.socket.MessageRules;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;

/** Serves the editor, and one workspace to it. */
public final class Server implements AutoCloseable {
  private final Options options;
  private final Application application;
  private final Vertx vertx;
  private final HttpServer http;

  /**
   * Where and what to serve.
   *
   * @param port 0 for any free one
   * @param editor the folder of the built editor
   * @param examples the folder of the example flows and their data
   * @param cluster the one that runs may ask for. The server does not close it
   */
  public record Options(
      String host,
      int port,
      String token,
      Path editor,
      Path examples,
      Optional<ClusterLink> cluster) {}

  /**
   * Starts to listen.
   *
   * @throws IOException if the address is taken, or the workspace cannot be made
   */
  public Server(Engine engine, Options options) throws IOException {
    this.options = options;
    application = new Application(engine, options);
    // Resolving files from the class path would unpack them into a folder that outlives a crash.
    vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(1)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    http = vertx.createHttpServer(settings()).requestHandler(application.router(vertx));
    try {
      http.listen(options.port(), options.host()).toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException failure) {
      close();
      throw failure.getCause() instanceof IOException cause
          ? cause
          : new IOException(failure.getCause());
    }
    application.warmUp();
  }

  /** The port that it listens on. */
  public int port() {
    return http.actualPort();
  }

  /** The address that opens the editor, with the token. */
  public URI address() {
    String host = List.of("0.0.0.0", "::").contains(options.host()) ? "localhost" : options.host();
    String bracketed = host.contains(":") ? "[" + host + "]" : host;
    return URI.create(
        "http://%s:%d/?token=%s"
            .formatted(bracketed, port(), URLEncoder.encode(options.token(), UTF_8)));
  }

  /** Stops listening, and stops every run. */
  @Override
  public void close() {
    application.stopRuns();
    vertx.close().await();
    application.close();
  }

  /** Messages are not compressed, since a small frame could unpack to any size. */
  private static HttpServerOptions settings() {
    return new HttpServerOptions()
        .setHttp2ClearTextEnabled(false)
        .setTcpKeepAlive(true) // A tab that vanishes without a word must not stay for ever.
        .setHandle100ContinueAutomatically(true)
        .setPerMessageWebSocketCompressionSupported(false)
        .setPerFrameWebSocketCompressionSupported(false)
        .setMaxWebSocketFrameSize(MessageRules.MAX_BYTES)
        .setMaxWebSocketMessageSize(MessageRules.MAX_BYTES);
  }
}
