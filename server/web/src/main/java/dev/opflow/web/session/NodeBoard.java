package dev.opflow.web.session;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.view.Headline;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.plan.NodeKey;
import dev.opflow.engine.plan.NodePlan;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.ComponentResults;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunListener;
import dev.opflow.web.components.ComponentStatuses;
import dev.opflow.web.protocol.Event;
import dev.opflow.web.protocol.NodeStatus;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows a flow's runs, and works out each node's status against a plan. */
final class NodeBoard implements RunListener {
  private final Set<String> queued = new HashSet<>();
  private final Set<String> skipped = new HashSet<>();
  private final Map<String, LiveNode> running = new HashMap<>();
  private final Map<String, LiveNode> traced = new LinkedHashMap<>();
  private final Map<String, NodeOutcome> failures = new HashMap<>();
  private final AtomicBoolean news = new AtomicBoolean();
  private final ComponentStatuses components = new ComponentStatuses();
  private final LatestResults latest;

  NodeBoard(LatestResults latest) {
    this.latest = latest;
  }

  synchronized void queue(Set<String> nodes) {
    queued.addAll(nodes);
    skipped.removeAll(nodes);
    failures.keySet().removeAll(nodes);
  }

  synchronized void clearQueue() {
    queued.clear();
  }

  @Override
  public synchronized Monitor started(String node) {
    LiveNode live = new LiveNode(node, () -> news.set(true));
    queued.remove(node);
    running.put(node, live);
    traced.put(node, live);
    news.set(true);
    return live;
  }

  @Override
  public synchronized void finished(String node, NodeOutcome outcome) {
    queued.remove(node);
    running.remove(node);
    latest.add(node, outcome);
    if (outcome.state() == NodeOutcome.State.FAILED) {
      failures.put(node, outcome);
    } else if (outcome.state() == NodeOutcome.State.SKIPPED) {
      skipped.add(node);
    }
    news.set(true);
  }

  synchronized void wrapUp(String node) {
    Optional.ofNullable(running.get(node)).ifPresent(LiveNode::wrapUp);
  }

  /** Whether anything has happened since the last call. */
  boolean takeNews() {
    return news.getAndSet(false);
  }

  /** Forgets the nodes that are gone, and takes up the results that the cache already has. */
  synchronized void takeUp(Plan plan) {
    Stream.of(failures.keySet(), traced.keySet(), skipped)
        .forEach(nodes -> nodes.retainAll(plan.flow().nodes().keySet()));
    for (String node : latest.takeUp(plan)) {
      if (!running.containsKey(node)) {
        traced.remove(node); // Its curves are those of another result.
      }
    }
  }

  synchronized List<Event> newPoints() {
    return traced.values().stream().flatMap(live -> live.newPoints().stream()).toList();
  }

  synchronized List<Event> wholeCurves() {
    return traced.values().stream().flatMap(live -> live.pointsSoFar().stream()).toList();
  }

  synchronized Map<String, NodeStatus> statuses(Plan plan) {
    Set<String> runnable = plan.runnable();
    Map<String, List<Problem>> problems =
        plan.problems().stream()
            .collect(Collectors.groupingBy(problem -> problem.node().orElse("")));
    Map<String, NodeStatus> statuses = new LinkedHashMap<>();
    for (Node node : plan.flow().nodes().values()) {
      String id = node.id();
      NodeStatus.State state =
          node.bypass() ? NodeStatus.State.BYPASSED : state(id, plan, runnable.contains(id));
      statuses.put(id, status(id, plan, state, problems.getOrDefault(id, List.of())));
    }
    components.addTo(
        statuses,
        plan,
        id -> ComponentResults.summary(plan, id, latest::summary).map(NodeBoard::brief));
    return statuses;
  }

  private NodeStatus status(String node, Plan plan, NodeStatus.State state, List<Problem> planned) {
    return new NodeStatus(
        state,
        state == NodeStatus.State.FAILED ? requireNonNull(failures.get(node)).problems() : planned,
        state == NodeStatus.State.STALE
            ? Optional.of(staleness(node, plan.node(node)))
            : Optional.empty(),
        Optional.ofNullable(running.get(node)).map(LiveNode::percent).orElse(0),
        latest.summary(node).map(NodeBoard::brief));
  }

  private NodeStatus.State state(String node, Plan plan, boolean runnable) {
    if (running.containsKey(node)) {
      return NodeStatus.State.RUNNING;
    } else if (queued.contains(node)) {
      return NodeStatus.State.QUEUED;
    } else if (!runnable) {
      return NodeStatus.State.NOT_READY;
    } else if (hasFailed(node, plan)) {
      return NodeStatus.State.FAILED;
    } else if (skipped.contains(node)
        && plan.needed(List.of(node)).stream().anyMatch(other -> hasFailed(other, plan))) {
      return NodeStatus.State.HELD_BACK;
    } else if (latest.isCurrent(node, plan)) {
      return NodeStatus.State.DONE;
    }
    return latest.key(node).isPresent() ? NodeStatus.State.STALE : NodeStatus.State.READY;
  }

  /** Whether a node has failed as it is now. */
  private boolean hasFailed(String node, Plan plan) {
    NodeOutcome failure = failures.get(node);
    return failure != null && failure.key().equals(plan.node(node).key());
  }

  private NodeStatus.Staleness staleness(String node, NodePlan planned) {
    NodeKey then = latest.key(node).orElseThrow();
    NodeKey now = planned.key().orElse(then);
    if (!now.place().equals(then.place())) {
      return NodeStatus.Staleness.PLACE;
    } else if (!now.code().equals(then.code())) {
      return NodeStatus.Staleness.OPERATOR;
    } else if (!now.settings().equals(then.settings())) {
      return NodeStatus.Staleness.SETTINGS;
    }
    return now.files().equals(then.files())
        ? NodeStatus.Staleness.INPUT
        : NodeStatus.Staleness.FILE;
  }

  private static NodeStatus.Brief brief(Summary summary) {
    return new NodeStatus.Brief(
        summary.identity(),
        Math.round(summary.seconds() * 1000),
        summary.mainTable().map(Summary.TableFacts::rows),
        summary.notices().size(),
        summary.views().stream()
            .filter(Headline.class::isInstance)
            .map(Headline.class::cast)
            .reduce((_, last) -> last));
  }
}
