package dev.opflow.engine;

import dev.opflow.engine.flow.Overrides;
import dev.opflow.engine.history.History;
import dev.opflow.engine.history.Recording;
import dev.opflow.engine.history.RunEntry;
import dev.opflow.engine.history.RunOrder;
import dev.opflow.engine.history.RunRecord;
import dev.opflow.engine.history.Starter;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunListener;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Tiny flows whose runs go into a history. */
abstract class RecordedFlows extends TinyFlows {
  static final String FLOW = "tiny.flow.json";

  RunOrder order(String flow, String... nodes) {
    return new RunOrder(flow, folder, file(nodes), Overrides.NONE, List.of(), Starter.COMMAND_LINE);
  }

  /** Runs a flow as a process of its own would, and gives the run's id. */
  String record(RunOrder order) {
    try (History history = new History(engine)) {
      Recording recording = history.begin(order);

      Plan plan = engine.plan(order.file().flow(), folder);
      recording.end(Optional.of(plan), engine.run(plan, RunListener.NONE));
      return recording.id();
    }
  }

  String record(String... nodes) {
    return record(order(FLOW, nodes));
  }

  /** Asks a history that knows only what is on disk. */
  <T> T fromDisk(Function<History, T> question) {
    try (History history = new History(engine)) {
      return question.apply(history);
    }
  }

  RunRecord recordOf(String id) {
    return fromDisk(history -> history.record(id)).orElseThrow();
  }

  List<RunEntry> runsOf(String flow) {
    return fromDisk(history -> history.list(Optional.of(flow), Optional.empty(), 500)).runs();
  }

  Path historyFolder() {
    return engine.workspace().internal().resolve("history");
  }
}
