package dev.opflow.web.session;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.history.RunOrder;
import dev.opflow.engine.history.Starter;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.web.protocol.Event;
import dev.opflow.web.runs.RunQueue;
import dev.opflow.web.runs.ServerRun;
import dev.opflow.web.runs.Work;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The one run that a flow's tabs have at a time. The session's monitor guards its start and end.
 */
final class SessionRun {
  private final RunQueue queue;
  private final NodeBoard board;
  private volatile Optional<ServerRun> current = Optional.empty();
  private volatile Optional<ClusterLink> cluster = Optional.empty();
  private volatile List<String> onOneMachine = List.of();

  SessionRun(RunQueue queue, NodeBoard board) {
    this.queue = queue;
    this.board = board;
  }

  /** Queues a run of the targets or, if there are none, of all that is ready. */
  CompletableFuture<RunOutcome> start(String file, Planned planned, List<String> targets) {
    Plan plan = planned.plan();
    Collection<String> chosen = targets.isEmpty() ? plan.runnable() : workOf(plan, targets);
    requireRunnable(plan, chosen);
    if (isUnderWay()) {
      throw new ProblemException("The flow is already running. Stop it, or wait for it to end.");
    }
    // The history must not take the ready part of a flow for the whole.
    List<String> reach =
        targets.isEmpty() && !plan.problems().isEmpty() ? lastOf(plan, chosen) : targets;
    RunOrder order =
        new RunOrder(
                file, plan.folder(), planned.content(), planned.overrides(), reach, Starter.EDITOR)
            .on(plan.cluster());
    board.queue(plan.needed(chosen));
    current = queue.submit(order, Optional.of(new Work(plan, chosen, board)));
    if (current.isEmpty()) {
      forget();
      throw new ProblemException(queue.refusal());
    }
    return current.orElseThrow().outcome();
  }

  /** Has later runs take place on the server's cluster, or on this machine. */
  void choose(boolean onCluster) {
    if (isUnderWay()) {
      throw new ProblemException("The flow is running. Stop it, or wait for it to end.");
    }
    cluster = queue.clusterIf(onCluster);
  }

  /** The cluster, if it was chosen. */
  Optional<ClusterLink> cluster() {
    return cluster;
  }

  /** Notes which nodes the latest plan leaves to the driver. */
  void takeUp(Plan plan) {
    onOneMachine = plan.driverNodes();
  }

  /** What the tabs show of the choice. */
  Event.Venue venue() {
    Optional<ClusterLink> chosen = cluster;
    return new Event.Venue(
        queue.cluster().map(ClusterLink::address),
        chosen.isPresent(),
        isUnderWay() && chosen.filter(ClusterLink::isConnecting).isPresent(),
        onOneMachine);
  }

  /** Whether a run is queued or running, or its end has yet to be told. */
  boolean isUnderWay() {
    return current.isPresent();
  }

  /** How many runs it waits for. */
  int ahead() {
    return current.map(run -> run.progress().ahead()).orElse(0);
  }

  void stop() {
    current.ifPresent(queue::cancel);
  }

  /** Makes room for the next run. One that was stopped in the queue has left its nodes queued. */
  void forget() {
    board.clearQueue();
    current = Optional.empty();
  }

  private static List<String> lastOf(Plan plan, Collection<String> nodes) {
    return nodes.stream()
        .filter(id -> plan.graph().consumers(id).stream().noneMatch(nodes::contains))
        .toList();
  }

  private static Set<String> workOf(Plan plan, List<String> targets) {
    Set<String> work = new LinkedHashSet<>();
    for (String target : targets) {
      if (!plan.expansion().flow().nodes().containsKey(target)
          || plan.expansion().flow().node(target).bypass()) {
        throw new ProblemException(
            "The node \"%s\" does not exist, or is bypassed.".formatted(target));
      }
      work.addAll(plan.workOf(target));
    }
    return work;
  }

  private static void requireRunnable(Plan plan, Collection<String> targets) {
    List<Problem> problems =
        targets.isEmpty() ? plan.problems() : plan.problemsOf(plan.needed(targets));
    if (!problems.isEmpty()) {
      throw new ProblemException(problems.getFirst().toString());
    }
  }
}
