package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Workers;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.ResultCache;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A stop also ends the work that the engine does around the operators. */
class StoppingTest extends TinyFlows {
  @Test
  void planningEndsInTheMiddleOfHashingAFile() throws IOException {
    Files.write(folder.resolve("numbers.txt"), new byte[8 << 20]);
    Flow flow = file("r read").flow();
    AtomicInteger looks = new AtomicInteger();

    Optional<Plan> plan =
        engine.planUnlessStopped(
            flow, folder, Optional.empty(), () -> looks.incrementAndGet() > 20);

    assertThat(plan).isEmpty();
    assertThat(engine.plan(flow, folder).problems()).isEmpty();
  }

  @Test
  void loadingFromTheCacheEndsAndLeavesTheEntryWhole() {
    String key = run("r read").node("r").key().orElseThrow().hash();
    engine.close();
    Inputs<Product> none = new Inputs<>(Map.of());
    Codec codec = new Codec(fakes.catalog());

    try (ResultCache cache =
        new ResultCache(engine.workspace().cache(), 1 << 20, engine.faults())) {
      assertThatThrownBy(() -> cache.load(key, none, codec, Workers.SERIAL.until(() -> true)))
          .isInstanceOf(CancellationException.class);
      Result loaded = cache.load(key, none, codec, Workers.SERIAL).orElseThrow();
      assertThat(loaded.tables().get("table").whole().values("x").numbers())
          .containsExactly(1, 2, 3, 100);
    }
  }
}
