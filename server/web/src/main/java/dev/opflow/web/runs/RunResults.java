package dev.opflow.web.runs;

import dev.opflow.engine.Engine;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.history.KeptResults;
import dev.opflow.engine.history.RunRecord;
import dev.opflow.engine.run.RunOutcome;
import java.util.Optional;

/** The tables and views of runs that have ended: from memory, or else from the cache. */
public final class RunResults {
  private final Engine engine;
  private final RunQueue queue;

  /** A flow as it ran, and what came of it. */
  public record Whole(FlowFile file, RunOutcome outcome) {}

  /** The results of the runs of that queue, and of all others in the history. */
  public RunResults(Engine engine, RunQueue queue) {
    this.engine = engine;
    this.queue = queue;
  }

  /** A node's result, unless it is gone. */
  public Optional<Result> result(RunRecord record, String node) {
    return inMemory(record)
        .flatMap(whole -> whole.outcome().node(node).result())
        .or(() -> new KeptResults(engine, record).result(node));
  }

  /** All results, unless one is gone. */
  public Optional<Whole> whole(RunRecord record) {
    return inMemory(record)
        .or(
            () -> {
              KeptResults kept = new KeptResults(engine, record);
              return kept.outcome().map(outcome -> new Whole(kept.file(), outcome));
            });
  }

  private Optional<Whole> inMemory(RunRecord record) {
    return queue.find(record.run().id()).map(run -> new Whole(run.file(), run.outcome().join()));
  }
}
