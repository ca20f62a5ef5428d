package dev.opflow.web.models;

import dev.opflow.api.ProblemException;
import dev.opflow.api.model.ModelStore;
import dev.opflow.api.model.Provenance;
import dev.opflow.api.model.Task;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.engine.Engine;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.models.FlowModels;
import dev.opflow.engine.models.ModelHeader;
import dev.opflow.engine.models.ModelVersion;
import dev.opflow.web.http.Blocking;
import dev.opflow.web.http.Replies;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.apache.commons.lang3.math.NumberUtils;

/** Lists the versions of a model file, and goes back to one. Paths start at the workspace. */
public record VersionRoutes(Engine engine, Executor workers) {
  private static final String ADDRESS = "/api/model-versions";

  /** The file is given by its whole path, as a terminal needs it. */
  private record Listing(String file, List<Listed> versions) {}

  /**
   * A version as the editor lists it.
   *
   * @param current whether the file itself holds it
   * @param metric the name of the score, if it has one on held-out rows
   */
  private record Listed(
      int number,
      boolean current,
      boolean readable,
      Optional<String> saved,
      Optional<String> flow,
      Optional<String> metric,
      Optional<Double> score) {
    static Listed of(ModelVersion version) {
      Optional<Provenance> made = version.header().flatMap(ModelHeader::provenance);
      Optional<String> metric =
          version.header().map(header -> header.task() == Task.CLASSES ? "accuracy" : "rmse");
      Optional<Double> score =
          version
              .header()
              .filter(header -> !header.scores().isEmpty())
              .map(header -> header.scores().getLast().figures().get(metric.orElseThrow()));
      return new Listed(
          version.number(),
          version.isCurrent(),
          version.header().isPresent(),
          made.map(Provenance::time),
          made.map(Provenance::flow),
          score.flatMap(_ -> metric),
          score);
    }
  }

  /** Adds {@code GET ADDRESS?path=PATH} and {@code POST ADDRESS/restore?path=PATH&version=N}. */
  public void install(Router router) {
    router.get(ADDRESS).handler(context -> answer(context, _ -> {}));
    router
        .post(ADDRESS + "/restore")
        .handler(
            context -> {
              int version = NumberUtils.toInt(context.request().getParam("version"));
              answer(context, file -> engine.modelFiles().restore(file, version));
            });
  }

  /** Answers with the versions as they are after the change. */
  private void answer(RoutingContext context, Consumer<Path> change) {
    String path = context.request().getParam("path", "");
    Blocking.call(
            context,
            workers,
            () -> {
              Path file = locate(path);
              change.accept(file);
              return new Listing(
                  file.toString(),
                  engine.modelFiles().versions(file).stream().map(Listed::of).toList());
            })
        .onComplete(listing -> Replies.json(context, listing), context::fail);
  }

  private Path locate(String path) {
    if (!path.endsWith(ModelStore.ENDING)) {
      throw new ProblemException("\"%s\" is not the name of a model file.".formatted(path));
    }
    try (FlowResources resources = engine.resources(engine.workspace().root())) {
      return new FlowModels(engine.modelFiles(), resources).locate(new OutputFile(path));
    }
  }
}
