package dev.opflow.web.runs;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.opflow.api.ProblemException;
import dev.opflow.engine.Engine;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.history.History;
import dev.opflow.engine.history.RunOrder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * Starts runs in the order in which they came. Two runs of one flow would write the same files, so
 * the later one waits, and lets the runs of other flows pass.
 */
public final class RunQueue implements AutoCloseable {
  /** One run can keep all threads busy. A second lets a quick one pass a long training. */
  private static final int MAX_RUNNING = 2;

  /** How many runs may wait. */
  public static final int MAX_WAITING = 100;

  private static final int MAX_RECENT = 4;
  private static final Duration TIME_TO_FETCH = Duration.ofMinutes(5);

  private final Engine engine;
  private final Optional<ClusterLink> cluster;
  private final History history;
  private final Executor workers;
  private final List<ServerRun> running = new ArrayList<>();
  private final List<ServerRun> waiting = new ArrayList<>();
  private boolean closed;

  /** The latest runs keep their results for a while, also those that the cache does not take. */
  private final Cache<String, ServerRun> recent =
      Caffeine.newBuilder()
          .expireAfterWrite(TIME_TO_FETCH)
          .scheduler(Scheduler.systemScheduler())
          .softValues()
          .executor(Runnable::run)
          .build();

  /** The ids of those, oldest first. A cache of bounded size would keep the runs most asked for. */
  private final Deque<String> recentIds = new ArrayDeque<>();

  /** A queue whose runs are planned by the workers, and may ask for that cluster. */
  public RunQueue(Engine engine, Optional<ClusterLink> cluster, Executor workers) {
    this.cluster = cluster;
    this.engine = engine;
    this.history = new History(engine);
    this.workers = workers;
  }

  /** Where the runs are recorded. */
  public History history() {
    return history;
  }

  /** The server's cluster, if it has one. No client can name another. */
  public Optional<ClusterLink> cluster() {
    return cluster;
  }

  /**
   * The server's cluster if a client wants it, and otherwise none.
   *
   * @throws ProblemException if it is wanted, and there is none
   */
  public Optional<ClusterLink> clusterIf(boolean isWanted) {
    if (isWanted && cluster.isEmpty()) {
      throw new ProblemException(
          "This server has no Spark cluster. Start it with \"opflow serve --spark MASTER\".");
    }
    return cluster.filter(_ -> isWanted);
  }

  /**
   * Queues a run, unless the queue is full.
   *
   * @param prepared absent to run the whole flow, which must then have no problem
   */
  public synchronized Optional<ServerRun> submit(RunOrder order, Optional<Work> prepared) {
    if (closed || waiting.size() >= MAX_WAITING) {
      return Optional.empty();
    }
    ServerRun run = new ServerRun(engine, order, prepared, history.queue(order));
    waiting.add(run);
    var _ = run.outcome().thenRunAsync(() -> retire(run), workers);
    advance();
    return Optional.of(run);
  }

  /** Why {@link #submit} takes no run. */
  public synchronized String refusal() {
    return closed
        ? "The server is stopping."
        : "The queue is full: %d runs are waiting. Try again later, or stop some."
            .formatted(MAX_WAITING);
  }

  /** A run of this server that is under way, or has lately ended. */
  public synchronized Optional<ServerRun> find(String id) {
    return unfinished().stream()
        .filter(run -> run.id().equals(id))
        .findAny()
        .or(() -> Optional.ofNullable(recent.getIfPresent(id)));
  }

  /** Stops a run, or takes it out of the queue. */
  public synchronized void cancel(ServerRun run) {
    if (waiting.remove(run)) {
      run.withdraw();
    } else {
      run.cancel();
    }
  }

  /** Stops every run, and waits until they are recorded. */
  @Override
  public void close() {
    List<ServerRun> left;
    synchronized (this) {
      closed = true;
      left = unfinished();
    }
    left.reversed().forEach(this::cancel);
    left.forEach(run -> run.outcome().join());
    history.close();
  }

  private List<ServerRun> unfinished() {
    return Stream.concat(running.stream(), waiting.stream()).toList();
  }

  private synchronized void retire(ServerRun run) {
    recent.put(run.id(), run);
    recentIds.add(run.id());
    if (recentIds.size() > MAX_RECENT) {
      recent.invalidate(recentIds.remove());
    }
    running.remove(run);
    advance();
  }

  /** A run that has ended is in no other's way, even if it has yet to be retired. */
  private void advance() {
    List<ServerRun> atWork =
        new ArrayList<>(running.stream().filter(run -> !run.outcome().isDone()).toList());
    int passedOver = 0;
    for (ServerRun run : List.copyOf(waiting)) {
      boolean flowIsFree = atWork.stream().noneMatch(other -> other.flow().equals(run.flow()));
      if (!closed && flowIsFree && atWork.size() < MAX_RUNNING) {
        waiting.remove(run);
        running.add(run);
        atWork.add(run);
        run.standBehind(0);
        workers.execute(run::begin);
      } else {
        run.standBehind(atWork.size() + passedOver++);
      }
    }
  }
}
