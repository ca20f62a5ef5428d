package dev.opflow.data;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.node.NodeContext;
import dev.opflow.engine.node.Surroundings;
import dev.opflow.engine.run.RunWorkers;
import dev.opflow.engine.run.ThreadBudget;
import dev.opflow.testkit.Trial;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Stops an operator in the middle of work that would not end by itself. */
public final class Stopping {
  private Stopping() {}

  /** The limit only tells a stop from a hang, and so is generous. */
  public static void assertStopsSoon(Trial trial) {
    try (ThreadBudget budget = new ThreadBudget(1);
        FlowResources resources =
            new FlowResources(new Workspace(trial.folder()), Access.ANYWHERE, trial.folder())) {
      RunWorkers workers = new RunWorkers(budget);
      Record settings = trial.definition().form().bind(trial.settings()).settings().orElseThrow();
      Future<?> run =
          CompletableFuture.runAsync(
              () ->
                  NodeContext.run(
                      trial.definition(),
                      settings,
                      trial.inputs(),
                      Surroundings.withoutFlow(1, workers, resources)),
              budget);
      assertThatThrownBy(() -> run.get(400, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
      workers.cancel();
      assertThatThrownBy(() -> run.get(10, TimeUnit.SECONDS))
          .hasCauseInstanceOf(CancellationException.class);
    }
  }
}
