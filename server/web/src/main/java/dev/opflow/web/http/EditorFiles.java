package dev.opflow.web.http;

import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.FileSystemAccess;
import io.vertx.ext.web.handler.StaticHandler;
import java.nio.file.Path;

/** Serves the folder of the built editor. */
public record EditorFiles(Path folder) {
  /** Adds routes that take any address, and so come last. */
  public void install(Router router) {
    router.get("/assets/*").handler(EditorFiles::cacheForGood);
    router
        .get()
        .handler(
            StaticHandler.create(FileSystemAccess.ROOT, folder.toAbsolutePath().toString())
                .setCachingEnabled(false)
                .setIncludeHidden(false));
  }

  /** The editor's build names each asset by its content or version. */
  private static void cacheForGood(RoutingContext context) {
    context.addHeadersEndHandler(
        _ -> {
          if (context.response().getStatusCode() == 200) {
            context.response().putHeader("Cache-Control", "max-age=31536000, immutable");
          }
        });
    context.next();
  }
}
