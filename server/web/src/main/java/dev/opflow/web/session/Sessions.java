package dev.opflow.web.session;

import dev.opflow.engine.Engine;
import dev.opflow.web.runs.RunQueue;
import dev.opflow.web.store.FlowStore;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The open flows, one session for each. */
public final class Sessions implements AutoCloseable {
  /** How often tabs hear of a run's progress. */
  private static final Duration TICK = Duration.ofMillis(50);

  /** Keeps the runs of a deleted flow from a new one of its name. */
  private static final String IN_TRASH = ".opflow/trash/";

  private final Engine engine;
  private final FlowStore store;
  private final RunQueue queue;
  private final Executor workers;
  private final Map<String, Session> byFile = new ConcurrentHashMap<>();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("opflow-clock").daemon().factory());

  /** Sessions whose slow work is done by the workers. */
  public Sessions(Engine engine, FlowStore store, RunQueue queue, Executor workers) {
    this.engine = engine;
    this.store = store;
    this.queue = queue;
    this.workers = workers;
    var _ =
        clock.scheduleWithFixedDelay(
            this::tick, TICK.toMillis(), TICK.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** The session of a flow file, which is opened if need be. */
  public Session of(String file) {
    return byFile.compute(
        file,
        (_, open) -> {
          Session session = open == null ? new Session(engine, store, file, queue, workers) : open;
          session.keepAlive();
          return session;
        });
  }

  /** Lets a tab follow a flow. */
  public Session subscribe(String file, Subscriber subscriber) {
    Session session = of(file);
    session.subscribe(subscriber);
    return session;
  }

  /** Renames a flow and its file. Its tabs, its run and its history go with it. */
  public synchronized String rename(String file, String name) {
    Session session = of(file);
    String renamed = session.rename(name);
    if (!renamed.equals(file)) {
      byFile.put(renamed, session);
      byFile.remove(file);
      queue.history().moved(file, renamed);
    }
    return renamed;
  }

  /** Moves a flow to the trash, and stops its run. Gives its name there. */
  public synchronized String delete(String file) {
    Session session = byFile.get(file);
    String trashed = session == null ? store.delete(file) : session.delete();
    queue.history().moved(file, IN_TRASH + trashed);
    return trashed;
  }

  /** Takes a flow out of the trash, with its history. Gives its file. */
  public synchronized String restore(String trashed) {
    String file = store.restore(trashed);
    queue.history().moved(IN_TRASH + trashed, file);
    return file;
  }

  /** Stops telling tabs. */
  @Override
  public void close() {
    clock.close();
  }

  private void tick() {
    for (String file : byFile.keySet()) {
      Session session =
          byFile.computeIfPresent(file, (_, open) -> open.isAbandoned() ? null : open);
      if (session != null) {
        session.tick();
      }
    }
  }
}
