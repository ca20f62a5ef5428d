package dev.opflow.web.session;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Table;
import dev.opflow.engine.Engine;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.Run;
import dev.opflow.web.protocol.Event;
import dev.opflow.web.protocol.NodeStatus;
import dev.opflow.web.protocol.Request;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One open flow. Its monitor guards the document and the subscribers, and is held only for quick
 * work and for saving. Planning can be slow, so it happens outside, one plan at a time.
 */
public final class Session {
  /** How often the flow file, and the files that it reads, are looked at for changes. */
  private static final long NANOS_BETWEEN_LOOKS = Duration.ofSeconds(1).toNanos();

  /**
   * A tab that comes back within this time finds its failures, and its edits are not made twice.
   */
  private static final long NANOS_KEPT_UNUSED = Duration.ofMinutes(5).toNanos();

  private final Engine engine;
  private final Document document;
  private final Executor workers;
  private final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();
  private final Map<String, Long> lastSequences = new HashMap<>();
  private final NodeBoard board = new NodeBoard();
  private final Object planning = new Object();
  private final AtomicBoolean refreshQueued = new AtomicBoolean();
  private volatile long lastUse = System.nanoTime();
  private volatile long lastLook = System.nanoTime();
  private volatile @Nullable Run run;
  private volatile @Nullable Planned planned;
  private Event.Status published = new Event.Status(0, false, Map.of());

  private record Planned(long revision, Plan plan) {}

  Session(Engine engine, Document document, Executor workers) {
    this.engine = engine;
    this.document = document;
    this.workers = workers;
  }

  /** Stops telling a tab. */
  public void unsubscribe(Subscriber subscriber) {
    subscribers.remove(subscriber);
    keepAlive();
  }

  /** Makes and saves an edit, unless it was made before. Its plan follows as a status. */
  public void edit(String client, Request.Edit edit) {
    synchronized (this) {
      takeUpDisk();
      if (edit.sequence() <= lastSequences.getOrDefault(client, 0L)) {
        return;
      }
      document.edit(edit.changes());
      lastSequences.put(client, edit.sequence());
      broadcast(new Event.Edited(document.revision(), client, edit.sequence(), edit.changes()));
    }
    refreshSoon();
  }

  /** Starts to run the targets or, if there are none, all that is ready. */
  public void start(List<String> targets) {
    Plan plan = replan();
    Collection<String> chosen = targets.isEmpty() ? plan.runnable() : targets;
    requireRunnable(plan, chosen);
    Run started;
    synchronized (this) {
      if (run != null) {
        throw new ProblemException("The flow is already running. Stop it, or wait for it to end.");
      }
      board.queue(plan.needed(chosen));
      started = engine.start(plan, chosen, board);
      run = started;
      publish();
    }
    var _ = started.outcome().whenCompleteAsync((_, _) -> endRun(), workers);
  }

  /** Stops the run, if there is one. */
  public void stop() {
    Run current = run;
    if (current != null) {
      current.cancel();
    }
  }

  /** Asks a running node to end now, with its best so far. */
  public void wrapUp(String node) {
    board.wrapUp(node);
  }

  /** The plan of the latest revision. */
  public Plan plan() {
    Planned latest = planned;
    synchronized (this) {
      if (latest != null && latest.revision() == document.revision()) {
        return latest.plan();
      }
    }
    return replan();
  }

  /** Where each node stands. */
  public Map<String, NodeStatus> statuses() {
    return board.statuses(replan());
  }

  /** A node's latest result, without its rows. */
  public Summary summary(String node) {
    plan();
    return board.summary(node).orElseThrow(() -> noResult(node));
  }

  /** Whether a node's latest result is what it would give now. */
  public boolean isCurrent(String node) {
    Plan plan = plan();
    return plan.nodes().containsKey(node) && board.isCurrent(node, plan.node(node));
  }

  /** The table on a port of a node's latest result. */
  public Table table(String node, String port) {
    Plan plan = plan();
    Result result =
        board.result(node, () -> engine.cachedResult(plan, node)).orElseThrow(() -> noResult(node));
    Table table = result.tables().get(port);
    if (table == null) {
      throw new ProblemException(
          "The node \"%s\" has no table output \"%s\".".formatted(node, port));
    }
    return table;
  }

  void subscribe(Subscriber subscriber) {
    synchronized (this) {
      takeUpDisk();
      publish();
      subscribers.add(subscriber);
      sendDocument(subscriber);
      if (planned != null) {
        subscriber.send(published);
      }
      board.wholeCurves().forEach(subscriber::send);
    }
    refreshSoon();
  }

  synchronized String rename(String name) {
    document.rename(name);
    subscribers.forEach(this::sendDocument);
    refreshSoon();
    return document.file();
  }

  synchronized String delete() {
    stop();
    String trashed = document.delete();
    takeUpDisk();
    return trashed;
  }

  void keepAlive() {
    lastUse = System.nanoTime();
  }

  boolean isAbandoned() {
    return subscribers.isEmpty() && run == null && System.nanoTime() - lastUse > NANOS_KEPT_UNUSED;
  }

  /** Called by the clock, which all sessions share and which therefore must not wait. */
  void tick() {
    if (subscribers.isEmpty()) {
      return;
    }
    if (board.takeNews()) {
      workers.execute(this::publish);
    }
    if (System.nanoTime() - lastLook > NANOS_BETWEEN_LOOKS) {
      refreshSoon();
    }
  }

  /** Many quick edits are answered with few plans. */
  private void refreshSoon() {
    if (!refreshQueued.getAndSet(true)) {
      workers.execute(
          () -> {
            synchronized (planning) {
              refreshQueued.set(false);
              replan();
            }
          });
    }
  }

  private Plan replan() {
    synchronized (planning) {
      lastLook = System.nanoTime();
      long revision;
      Flow flow;
      synchronized (this) {
        takeUpDisk();
        revision = document.revision();
        flow = document.content().flow();
      }
      Plan plan = engine.plan(flow, engine.workspace().root());
      synchronized (this) {
        planned = new Planned(revision, plan);
        board.takeUp(plan);
        publish();
      }
      lastLook = System.nanoTime();
      return plan;
    }
  }

  /** Results give exact schemas, which may change what is known further down. */
  private void endRun() {
    try {
      replan();
    } finally {
      synchronized (this) {
        run = null;
        keepAlive();
        publish();
      }
    }
  }

  private synchronized void publish() {
    Planned latest = planned;
    if (latest == null) {
      return;
    }
    board.newPoints().forEach(this::broadcast);
    Event.Status status =
        new Event.Status(latest.revision(), run != null, board.statuses(latest.plan()));
    if (!status.equals(published)) {
      Map<String, NodeStatus> changed = new LinkedHashMap<>(status.nodes());
      changed
          .entrySet()
          .removeIf(entry -> entry.getValue().equals(published.nodes().get(entry.getKey())));
      published = status;
      broadcast(new Event.Status(status.revision(), status.running(), changed));
    }
  }

  private void takeUpDisk() {
    if (document.reload()) {
      subscribers.forEach(this::sendDocument);
    }
  }

  private void sendDocument(Subscriber subscriber) {
    long lastSequence = lastSequences.getOrDefault(subscriber.client(), 0L);
    subscriber.send(
        new Event.Snapshot(
            document.file(), document.revision(), document.content().document(), lastSequence));
    document.trouble().map(Event.Unreadable::new).ifPresent(subscriber::send);
  }

  private void broadcast(Event event) {
    String text = Json.write(event);
    subscribers.forEach(subscriber -> subscriber.outbox().accept(text));
  }

  private static void requireRunnable(Plan plan, Collection<String> targets) {
    for (String target : targets) {
      if (!plan.nodes().containsKey(target)) {
        throw new ProblemException(
            "The node \"%s\" does not exist, or is bypassed.".formatted(target));
      }
    }
    List<Problem> problems =
        targets.isEmpty() ? plan.problems() : plan.problemsOf(plan.needed(targets));
    if (!problems.isEmpty()) {
      throw new ProblemException(problems.getFirst().toString());
    }
  }

  private static ProblemException noResult(String node) {
    return new ProblemException("The node \"%s\" has no result yet. Run it first.".formatted(node));
  }
}
