package dev.opflow.web.transfers;

import dev.opflow.api.Port;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Table;
import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.cluster.SpreadTable;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.NodeContext;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.node.Surroundings;
import dev.opflow.engine.settings.Bound;
import dev.opflow.web.http.Blocking;
import dev.opflow.web.http.Refusal;
import dev.opflow.web.http.Replies;
import dev.opflow.web.store.FileName;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Sends a table as a file to save.
 *
 * @param cluster where a table may lie
 */
public record TableDownload(Engine engine, Optional<ClusterLink> cluster, Executor workers) {
  private static final List<String> FORMATS = List.of("csv", "xlsx", "json", "tsv", "parquet");

  /** Sends a node's table in the format that the request names. */
  public void send(RoutingContext context, String node, Supplier<Table> table) {
    String format = context.request().getParam("format", FORMATS.getFirst());
    if (!FORMATS.contains(format)) {
      throw new Refusal(
          400,
          "The format must be one of %s, not \"%s\"."
              .formatted(String.join(", ", FORMATS), format));
    }
    FlowResources resources = engine.resources(engine.workspace().root());
    Workers whileWanted = Workers.SERIAL.until(context.response()::closed);
    Blocking.call(
            context,
            workers,
            () ->
                write(
                    table.get(), resources.scratchFolder().resolve("table." + format), whileWanted))
        .compose(path -> Replies.file(context, path, FileName.from(node + "." + format).toString()))
        .onComplete(_ -> workers.execute(resources::close))
        .onFailure(context::fail);
  }

  /** The operator that writes files does it, so that a download is what a flow would write. */
  private Path write(Table table, Path target, Workers threads) {
    Definition writer = engine.catalog().find("write-file").orElseThrow();
    Bound bound = writer.form().bind(Json.MAPPER.createObjectNode().put("path", target.toString()));
    Inputs<Product> inputs =
        new Inputs<>(Map.of(Port.TABLE.name(), List.of(new Product.OfTable(table))));
    try (FlowResources resources =
        new FlowResources(engine.workspace(), Access.ANYWHERE, engine.workspace().root())) {
      NodeContext.run(
          writer,
          bound.settings().orElseThrow(),
          inputs,
          Surroundings.withoutFlow(0, threads, resources)
              .on(cluster.filter(_ -> table instanceof SpreadTable)));
    }
    return target;
  }
}
