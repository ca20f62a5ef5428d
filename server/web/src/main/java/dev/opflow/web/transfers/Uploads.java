package dev.opflow.web.transfers;

import dev.opflow.api.settings.OutputFile;
import dev.opflow.engine.Engine;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.web.http.Blocking;
import dev.opflow.web.http.Refusal;
import dev.opflow.web.http.Replies;
import dev.opflow.web.store.FileName;
import io.vertx.core.Future;
import io.vertx.core.file.OpenOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Predicate;

/** Streams a request's body into the workspace's data folder. No file is ever replaced. */
public record Uploads(Engine engine, Executor workers) {
  private static final long MAX_BYTES = 20L << 30;

  /** Adds {@code PUT /api/data?name=FILE}. */
  public void install(Router router) {
    router.put("/api/data").handler(this::receive);
  }

  private void receive(RoutingContext context) {
    HttpServerRequest request = context.request();
    String name = request.getParam("name", "");
    String length = Objects.toString(request.getHeader("Content-Length"), "");
    if (name.isBlank()) {
      throw new Refusal(400, "Name the file, as in /api/data?name=sales.csv.");
    } else if (!length.matches("\\d{1,18}")) {
      throw new Refusal(411, "An upload must state its Content-Length.");
    } else if (Long.parseLong(length) > MAX_BYTES) {
      context.response().putHeader("Connection", "close");
      throw new Refusal(
          413,
          "An upload may have up to %d GB. Copy a larger file into the workspace's data folder."
              .formatted(MAX_BYTES >> 30));
    }
    store(context, FileName.from(name));
  }

  private void store(RoutingContext context, FileName name) {
    BodyToFile body = new BodyToFile(context.request());
    FlowResources resources = engine.resources(engine.workspace().root());
    Blocking.call(context, workers, () -> resources.scratchFolder().resolve("upload"))
        .compose(temporary -> save(context, body, temporary))
        .compose(
            temporary -> Blocking.call(context, workers, () -> place(resources, temporary, name)))
        .onComplete(_ -> workers.execute(resources::close))
        .onSuccess(path -> Replies.json(context, Map.of("path", path)))
        .onFailure(
            failure -> {
              context.request().resume();
              context.fail(failure);
            });
  }

  private static Future<Path> save(RoutingContext context, BodyToFile body, Path file) {
    return context
        .vertx()
        .fileSystem()
        .open(file.toString(), new OpenOptions().setCreateNew(true))
        .compose(body::writeTo)
        .map(file);
  }

  /** Uploads have a lock of their own, since a large one takes long to reach the disk. */
  private String place(FlowResources resources, Path temporary, FileName name) {
    Predicate<String> taken = file -> Files.exists(resources.locate(inData(file)));
    try {
      return engine
          .workspace()
          .lock("uploads")
          .inTurn(
              () -> {
                OutputFile free = inData(name.firstFree(taken));
                resources.write(free, target -> Files.move(temporary, target));
                return free.path();
              });
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static OutputFile inData(String file) {
    return new OutputFile("data/" + file);
  }
}
