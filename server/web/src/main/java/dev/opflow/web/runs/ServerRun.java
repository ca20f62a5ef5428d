package dev.opflow.web.runs;

import dev.opflow.engine.Engine;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.history.Recording;
import dev.opflow.engine.history.RunOrder;
import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.outcome.Progress;
import dev.opflow.engine.outcome.ProgressMeter;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A run in the server, from the queue to its end. */
public final class ServerRun {
  private final Engine engine;
  private final RunOrder order;
  private final Optional<Work> prepared;
  private final Recording recording;
  private final CompletableFuture<RunOutcome> outcome = new CompletableFuture<>();
  private volatile Optional<Plan> plan = Optional.empty();
  private volatile ProgressMeter meter = new ProgressMeter(0);
  private volatile int ahead;
  private volatile boolean cancelled;
  private @Nullable Run run;

  /**
   * A run that has yet to begin.
   *
   * @param prepared absent for a whole flow. That is planned in its turn, since the runs before it
   *     may write what it reads
   */
  ServerRun(Engine engine, RunOrder order, Optional<Work> prepared, Recording recording) {
    this.engine = engine;
    this.order = order;
    this.prepared = prepared;
    this.recording = recording;
  }

  /** Its id in the history. */
  public String id() {
    return recording.id();
  }

  /** Completes once the history knows how the run ended. */
  public CompletableFuture<RunOutcome> outcome() {
    return outcome;
  }

  /** How far it has got, or where it stands in the queue. */
  public Progress progress() {
    int waitingFor = ahead;
    return waitingFor > 0 ? Progress.behind(waitingFor) : meter.progress();
  }

  /** Waits until it has ended, or the time is up. */
  public void await(Duration longest) {
    try {
      outcome.get(longest.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException | ExecutionException _) {
      // The caller looks how it stands.
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  String flow() {
    return order.flow();
  }

  /** The flow as it ran. */
  FlowFile file() {
    return new FlowFile(order.file().document(), plan.map(Plan::flow).orElse(order.file().flow()));
  }

  void standBehind(int runs) {
    ahead = runs;
  }

  /** Plans the flow if need be, and starts it. */
  void begin() {
    recording.start();
    try {
      prepared.or(this::planWholeFlow).ifPresentOrElse(this::carryOut, this::withdraw);
    } catch (RuntimeException | VirtualMachineError failure) {
      end(failure(failure));
    }
  }

  /** Stops a run whose turn has come. */
  synchronized void cancel() {
    cancelled = true;
    if (run != null) {
      run.cancel();
    }
  }

  /** Ends a run that was stopped before any node began. */
  void withdraw() {
    end(RunOutcome.STOPPED_EARLY);
  }

  private Optional<Work> planWholeFlow() {
    return engine
        .planUnlessStopped(order.file().flow(), order.folder(), order.cluster(), () -> cancelled)
        .map(whole -> new Work(whole, whole.nodes().keySet(), RunListener.NONE));
  }

  private void carryOut(Work work) {
    plan = Optional.of(work.plan());
    if (prepared.isEmpty() && !work.plan().problems().isEmpty()) {
      end(RunOutcome.invalid(work.plan().problems()));
    } else {
      var _ = start(work).exceptionally(this::failure).thenAccept(this::end);
    }
  }

  private synchronized CompletableFuture<RunOutcome> start(Work work) {
    if (cancelled) {
      return CompletableFuture.completedFuture(RunOutcome.STOPPED_EARLY);
    }
    meter = new ProgressMeter(work.plan().needed(work.targets()).size());
    run = engine.start(work.plan(), work.targets(), metered(work.listener()));
    return run.outcome();
  }

  /** A node has one monitor. Where the canvas supplies it, the meter counts whole nodes. */
  private RunListener metered(RunListener listener) {
    return new RunListener() {
      @Override
      public Monitor started(String node) {
        Monitor metering = meter.started(node);
        return prepared.isPresent() ? listener.started(node) : metering;
      }

      @Override
      public void finished(String node, NodeOutcome ended) {
        meter.finished(node, ended);
        listener.finished(node, ended);
      }
    };
  }

  private RunOutcome failure(Throwable thrown) {
    if (thrown instanceof InvalidFlowException invalid) {
      return RunOutcome.invalid(invalid.problems());
    }
    String message = engine.faults().explain("The server", thrown).getMessage();
    return new RunOutcome(RunOutcome.Status.FAILED, List.of(Problem.ofFlow(message)), Map.of());
  }

  private void end(RunOutcome ended) {
    ahead = 0;
    recording.end(plan, ended);
    outcome.complete(ended);
  }
}
