package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Overrides;
import dev.opflow.engine.history.History;
import dev.opflow.engine.history.Recording;
import dev.opflow.engine.history.RunOrder;
import dev.opflow.engine.history.Starter;
import dev.opflow.engine.outcome.Progress;
import dev.opflow.engine.outcome.ProgressMeter;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunOutcome;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A run in this process, which the workspace's history records. */
final class LocalRun implements Venue {
  private final FlowCommand call;
  private final Engine engine;
  private final Optional<ClusterLink> cluster;
  private final History history;
  private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
  private volatile ProgressMeter meter = new ProgressMeter(0);

  /** A run on that engine, and perhaps on a cluster. Both are closed with it. */
  LocalRun(FlowCommand call, Engine engine, Optional<ClusterLink> cluster) {
    this.cluster = cluster;
    this.call = call;
    this.engine = engine;
    this.history = new History(engine);
  }

  @Override
  public Ending run() {
    RunOrder order = order();
    Recording recording = history.begin(order);
    Optional<Plan> plan =
        engine.planUnlessStopped(
            order.file().flow(), order.folder(), cluster, cancellation::isDone);
    RunOutcome outcome = plan.map(this::carryOut).orElse(RunOutcome.STOPPED_EARLY);
    recording.end(plan, outcome);
    return Ending.of(
        call,
        engine::catalog,
        new FlowFile(order.file().document(), plan.map(Plan::flow).orElse(order.file().flow())),
        outcome);
  }

  @Override
  public Progress progress() {
    return meter.progress();
  }

  @Override
  public void cancel() {
    cancellation.complete(null);
  }

  @Override
  public List<String> remarks() {
    return history.trouble().stream().toList();
  }

  @Override
  public void close() {
    history.close();
    engine.close();
    cluster.ifPresent(ClusterLink::close);
  }

  private RunOrder order() {
    FlowFile stated = call.stated(engine);
    Overrides overrides = call.overrides(stated.flow());
    return new RunOrder(
        RunOrder.nameOf(call.file(), engine.workspace()),
        call.folder(),
        overrides.applyTo(stated),
        overrides,
        List.of(),
        Starter.COMMAND_LINE,
        cluster);
  }

  private RunOutcome carryOut(Plan plan) {
    DriverNodes.of(plan)
        .ifPresent(line -> ProgressBar.printAbove(call.spec.commandLine().getErr(), line));
    if (!plan.problems().isEmpty()) {
      return RunOutcome.invalid(plan.problems());
    }
    meter = new ProgressMeter(plan.nodes().size());
    Run run = engine.start(plan, plan.nodes().keySet(), meter);
    var _ = cancellation.thenRun(run::cancel);
    return run.outcome().join();
  }
}
