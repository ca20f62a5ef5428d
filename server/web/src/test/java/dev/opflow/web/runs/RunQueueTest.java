package dev.opflow.web.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Overrides;
import dev.opflow.engine.history.RunOrder;
import dev.opflow.engine.history.Starter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunQueueTest {
  @TempDir Path folder;

  @Test
  void theLatestRunsAreKeptHoweverOftenEarlierOnesWereAskedFor() {
    List<String> ids = new ArrayList<>();
    try (Engine engine =
            new Engine(Catalog.installed(), new Workspace(folder), Access.ANYWHERE, 1, 0);
        RunQueue queue = new RunQueue(engine, Optional.empty(), Runnable::run)) {
      for (int count = 0; count < 8; count++) {
        ServerRun run = queue.submit(order(), Optional.empty()).orElseThrow();
        run.outcome().join();
        ids.add(run.id());
        ids.forEach(queue::find);
      }

      assertThat(ids)
          .filteredOn(id -> queue.find(id).isPresent())
          .endsWith(ids.subList(5, 8).toArray(String[]::new))
          .doesNotContain(ids.getFirst());
    }
  }

  private RunOrder order() {
    return new RunOrder(
        "a.flow.json",
        folder,
        FlowFile.empty("A"),
        new Overrides(Map.of(), Map.of()),
        List.of(),
        Starter.REST);
  }
}
