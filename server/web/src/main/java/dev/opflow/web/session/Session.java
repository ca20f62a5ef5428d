package dev.opflow.web.session;

import dev.opflow.engine.Engine;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Overrides;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.web.components.Outliner;
import dev.opflow.web.protocol.Event;
import dev.opflow.web.protocol.NodeStatus;
import dev.opflow.web.protocol.Request;
import dev.opflow.web.runs.RunQueue;
import dev.opflow.web.store.FlowStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One open flow. Its monitor guards the document and the run, and is held only for quick work and
 * for saving. Planning can be slow, so it happens outside, one plan at a time.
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
  private final Audience audience = new Audience();
  private final LatestResults results;
  private final NodeBoard board;
  private final SessionRun run;
  private final Outliner outliner;
  private final Object planning = new Object();
  private final AtomicBoolean refreshQueued = new AtomicBoolean();
  private final AtomicBoolean publishing = new AtomicBoolean();
  private volatile long lastUse = System.nanoTime();
  private volatile long lastLook = System.nanoTime();
  private volatile @Nullable Planned planned;

  Session(Engine engine, FlowStore store, String file, RunQueue queue, Executor workers) {
    this.engine = engine;
    this.workers = workers;
    document = new Document(engine, store, file, audience);
    results = new LatestResults(engine);
    board = new NodeBoard(results);
    run = new SessionRun(queue, board);
    outliner = new Outliner(engine);
  }

  /** Stops telling a tab. */
  public void unsubscribe(Subscriber subscriber) {
    audience.remove(subscriber);
    keepAlive();
  }

  /** Makes and saves an edit, unless it was made before. Its plan follows as a status. */
  public void edit(String client, Request.Edit edit) {
    synchronized (this) {
      document.edit(client, edit);
    }
    refreshSoon();
  }

  /** Plans the flow with these values in place of its parameters' defaults, until others come. */
  public void giveParameters(Map<String, JsonNode> values) {
    outliner.give(plan().stated(), values);
    replan();
  }

  /** Plans and runs the flow on the server's cluster, or on this machine, from now on. */
  public void chooseVenue(boolean onCluster) {
    synchronized (this) {
      run.choose(onCluster);
    }
    replan();
  }

  /** Queues a run of the targets or, if there are none, of all that is ready. */
  public void start(List<String> targets) {
    Planned latest = replan();
    CompletableFuture<RunOutcome> outcome;
    synchronized (this) {
      outcome = run.start(document.draft().file(), latest, targets);
      publish();
    }
    var _ = outcome.whenCompleteAsync((_, _) -> endRun(), workers);
  }

  /** Stops the run, if there is one. */
  public void stop() {
    run.stop();
  }

  /** Asks a running node to end now, with its best so far. */
  public void wrapUp(String node) {
    board.wrapUp(node);
  }

  /** The plan of the latest revision. */
  public Plan plan() {
    Planned latest = planned;
    synchronized (this) {
      if (latest != null && latest.revision() == document.draft().revision()) {
        return latest.plan();
      }
    }
    return replan().plan();
  }

  /** Where each node stands. */
  public Map<String, NodeStatus> statuses() {
    return board.statuses(replan().plan());
  }

  /** What the nodes have given, beside the plan of the latest revision. */
  public FlowResults results() {
    return new FlowResults(plan(), results);
  }

  void subscribe(Subscriber subscriber) {
    synchronized (this) {
      document.takeUpDisk();
      publish();
      document.sendTo(subscriber);
      audience.add(subscriber);
      board.wholeCurves().forEach(subscriber::send);
    }
    refreshSoon();
  }

  synchronized String rename(String name) {
    String file = document.rename(name);
    refreshSoon();
    return file;
  }

  synchronized String delete() {
    stop();
    return document.delete();
  }

  void keepAlive() {
    lastUse = System.nanoTime();
  }

  boolean isAbandoned() {
    return audience.isEmpty()
        && !run.isUnderWay()
        && System.nanoTime() - lastUse > NANOS_KEPT_UNUSED;
  }

  /** Called by the clock, which all sessions share and which therefore must not wait. */
  void tick() {
    if (audience.isEmpty()) {
      return;
    }
    audience.tellWaiting(run.ahead());
    audience.tellVenue(run::venue);
    if (!publishing.get() && board.takeNews()) {
      publishSoon();
    }
    if (System.nanoTime() - lastLook > NANOS_BETWEEN_LOOKS) {
      refreshSoon();
    }
  }

  /** While a save holds the monitor, one thread waits for it, and not one for each tick. */
  private void publishSoon() {
    publishing.set(true);
    var _ =
        CompletableFuture.runAsync(this::publish, workers)
            .whenComplete((_, _) -> publishing.set(false));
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

  private Planned replan() {
    synchronized (planning) {
      lastLook = System.nanoTime();
      Document.Draft draft = latestDraft();
      Planned latest = planOf(draft);
      takeUp(latest);
      audience.tellOutline(
          outliner.outline(draft.file(), draft.content(), latest.overrides(), latest.plan()));
      lastLook = System.nanoTime();
      return latest;
    }
  }

  private synchronized Document.Draft latestDraft() {
    document.takeUpDisk();
    return document.draft();
  }

  private Planned planOf(Document.Draft draft) {
    Overrides overrides = outliner.overrides(draft.content().flow());
    FlowFile given = overrides.applyTo(draft.content());
    Path folder = engine.workspace().root().resolve(draft.file()).resolveSibling("");
    return new Planned(
        draft.revision(), given, overrides, engine.plan(given.flow(), folder, run.cluster()));
  }

  private synchronized void takeUp(Planned latest) {
    planned = latest;
    board.takeUp(latest.plan());
    run.takeUp(latest.plan());
    publish();
  }

  /** Results give exact schemas, which may change what is known further down. */
  private void endRun() {
    try {
      replan();
    } finally {
      synchronized (this) {
        run.forget();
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
    board.newPoints().forEach(audience::tell);
    audience.tellWaiting(run.ahead());
    audience.tellVenue(run::venue);
    audience.tellStatus(
        new Event.Status(latest.revision(), run.isUnderWay(), board.statuses(latest.plan())));
  }
}
