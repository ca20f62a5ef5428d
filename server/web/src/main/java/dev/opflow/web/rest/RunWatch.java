package dev.opflow.web.rest;

import dev.opflow.engine.history.RunEntry;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.Progress;
import dev.opflow.web.http.Refusal;
import dev.opflow.web.runs.RunQueue;
import dev.opflow.web.runs.ServerRun;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ServerWebSocket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.node.ObjectNode;

/** Tells how a run is getting on: once, when it has ended, or all along. */
final class RunWatch {
  private static final Duration BETWEEN_MESSAGES = Duration.ofMillis(80);

  /** The run of another process can be seen only on disk. */
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

  /** Proxies and clients drop a connection that stays silent. */
  private static final Duration BETWEEN_PINGS = Duration.ofSeconds(10);

  private final RunQueue queue;

  /** A run's entry, with its progress while this server is at it. */
  record Standing(RunEntry entry, Optional<Progress> progress) {
    boolean hasEnded() {
      return !entry.state().isUnderWay();
    }

    ObjectNode json() {
      return Json.tree(entry).asObject().set("progress", Json.tree(progress));
    }
  }

  RunWatch(RunQueue queue) {
    this.queue = queue;
  }

  static Refusal noSuchRun(String id) {
    return new Refusal(404, "There is no run \"%s\".".formatted(id));
  }

  Standing now(String id) {
    RunEntry entry = queue.history().entry(id).orElseThrow(() -> noSuchRun(id));
    return new Standing(
        entry, queue.find(id).filter(_ -> entry.state().isUnderWay()).map(ServerRun::progress));
  }

  /** Where the run stands once it has ended, or the time is up. */
  Standing after(String id, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    Standing standing = now(id);
    while (!standing.hasEnded() && System.nanoTime() < deadline) {
      pause(id, Duration.ofNanos(deadline - System.nanoTime()));
      standing = now(id);
    }
    return standing;
  }

  /** Sends the run's standing whenever it changes, and closes the socket after the last. */
  void stream(String id, ServerWebSocket socket) {
    try {
      Standing sent = now(id);
      socket.writeTextMessage(Json.write(sent.json()));
      long lastPing = System.nanoTime();
      while (!sent.hasEnded() && !socket.isClosed()) {
        pause(id, sent.progress().isPresent() ? BETWEEN_MESSAGES : BETWEEN_LOOKS);
        Standing standing = now(id);
        if (standing.hasEnded() || (!standing.equals(sent) && !socket.writeQueueFull())) {
          sent = standing;
          socket.writeTextMessage(Json.write(sent.json()));
        } else if (System.nanoTime() - lastPing > BETWEEN_PINGS.toNanos()) {
          lastPing = System.nanoTime();
          socket.writePing(Buffer.buffer());
        }
      }
    } catch (Refusal | IllegalStateException _) {
      // The run was deleted, or the socket has just closed.
    } finally {
      socket.close();
    }
  }

  /** Returns early when the run ends. */
  private void pause(String id, Duration longest) {
    queue
        .find(id)
        .ifPresentOrElse(
            run -> run.await(longest),
            () -> LockSupport.parkNanos(Math.min(longest.toNanos(), BETWEEN_LOOKS.toNanos())));
  }
}
