package dev.opflow.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.engine.json.Json;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.net.URLEncoder;
import java.nio.file.Path;

/** Ends requests. Nothing is sent to a client that has gone. */
public final class Replies {
  /** The media type of JSON. */
  public static final String JSON = "application/json";

  private Replies() {}

  /** Answers with a small value as JSON. A large one should be written off the event loop. */
  public static void json(RoutingContext context, Object value) {
    text(context, JSON, Json.write(value));
  }

  /** Answers with text of that media type. */
  public static void text(RoutingContext context, String type, String text) {
    bytes(context, type, text.getBytes(UTF_8));
  }

  /** Answers with bytes of that media type. */
  public static void bytes(RoutingContext context, String type, byte[] content) {
    if (!context.response().closed()) {
      context.response().putHeader(HttpHeaders.CONTENT_TYPE, type).end(Buffer.buffer(content));
    }
  }

  /** Answers with a file, for the browser to save under that name. */
  public static Future<Void> file(RoutingContext context, Path file, String name) {
    return toSave(context, name).sendFile(file.toString());
  }

  /** Answers with a report, for the browser to save. */
  public static void report(RoutingContext context, String page) {
    toSave(context, "report.html");
    text(context, "text/html; charset=utf-8", page);
  }

  private static HttpServerResponse toSave(RoutingContext context, String name) {
    String encoded = URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A");
    return context
        .response()
        .putHeader("Content-Disposition", "attachment; filename*=UTF-8''" + encoded);
  }
}
