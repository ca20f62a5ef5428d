package dev.opflow.web.serving;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.Engine;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.web.serving.VersionLoader.Stamp;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Follows the files in the workspace's models folder. One thread looks at them and loads what has
 * changed; a new version takes a name only once it has answered, and the old one finishes the
 * requests that it has.
 */
final class ModelFolder implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

  /** Some programs replace a file by deleting it first. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  /** A refusal may pass though the file looks the same, as when its permissions are mended. */
  private static final Duration BETWEEN_RETRIES = Duration.ofSeconds(10);

  private final VersionLoader loader;
  private final FaultLog faults;
  private final Map<String, Servable> byName = new ConcurrentSkipListMap<>();
  private final AtomicReference<@Nullable CompletableFuture<Void>> nextLook =
      new AtomicReference<>();
  private final ScheduledExecutorService watcher =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("opflow-models").daemon().factory());

  // The watcher alone uses these.
  private final Map<String, Stamp> stamps = new HashMap<>();
  private final Map<String, Long> lastSeen = new HashMap<>();
  private final Set<String> refused = new HashSet<>();
  private boolean hasFailed;

  /** Starts to follow the folder. Its models answer on those threads. */
  ModelFolder(Engine engine, Executor threads) {
    loader = new VersionLoader(engine, threads);
    faults = engine.faults();
    var _ =
        watcher.scheduleWithFixedDelay(
            this::lookSafely, 0, BETWEEN_LOOKS.toMillis(), TimeUnit.MILLISECONDS);
    var _ =
        watcher.scheduleWithFixedDelay(
            this::retryRefused, 0, BETWEEN_RETRIES.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** What had that name at the last look. */
  Optional<Servable> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** All of the last look, by name. */
  List<Servable> all() {
    return List.copyOf(byName.values());
  }

  /** Completes once the folder has been looked at anew. Callers who wait together share a look. */
  CompletableFuture<Void> refresh() {
    CompletableFuture<Void> look = new CompletableFuture<>();
    CompletableFuture<Void> queued = nextLook.compareAndExchange(null, look);
    if (queued != null) {
      return queued;
    }
    watcher.execute(
        () -> {
          nextLook.set(null);
          lookSafely();
          look.complete(null);
        });
    return look;
  }

  /** Stops serving a name whose file was taken away, without waiting for another. */
  CompletableFuture<Void> drop(String name) {
    return CompletableFuture.runAsync(() -> forget(name), watcher);
  }

  @Override
  public void close() {
    watcher.close();
  }

  /** A folder that cannot be listed just now changes nothing. */
  private void lookSafely() {
    try {
      look();
    } catch (IOException | RuntimeException failure) {
      if (!hasFailed) {
        faults.record("Looking at the models folder", failure);
      }
      hasFailed = true;
    }
  }

  private void retryRefused() {
    stamps.keySet().removeAll(refused);
    refused.clear();
  }

  private void look() throws IOException {
    Set<String> present = loader.names();
    for (String name : present) {
      try {
        Stamp stamp = loader.stampOf(name);
        if (!stamp.equals(stamps.get(name))) {
          takeUp(name, stamp);
        }
      } catch (NoSuchFileException _) {
        continue; // It has just gone.
      }
      lastSeen.put(name, System.nanoTime());
    }
    forgetAllBut(present);
  }

  private void forgetAllBut(Set<String> present) throws IOException {
    Set<String> gone = new HashSet<>(loader.namesOfCopies());
    gone.addAll(byName.keySet());
    gone.removeAll(present);
    for (String name : gone) {
      Long seen = lastSeen.get(name);
      if (seen == null || System.nanoTime() - seen > GRACE.toNanos()) {
        forget(name);
      }
    }
  }

  private void takeUp(String name, Stamp stamp) {
    try {
      byName.put(name, new Servable(name, Optional.of(loader.load(name)), Optional.empty()));
      loader.keepCopy(name, stamp);
    } catch (RuntimeException | LinkageError | OutOfMemoryError | StackOverflowError failure) {
      String problem = faults.explain("The model \"%s\"".formatted(name), failure).getMessage();
      Optional<Version> earlier =
          find(name).flatMap(Servable::version).or(() -> loader.loadCopy(name));
      byName.put(name, new Servable(name, earlier, Optional.of(problem)));
      if (failure instanceof ProblemException) {
        refused.add(name);
      }
    }
    stamps.put(name, stamp);
  }

  private void forget(String name) {
    byName.remove(name);
    stamps.remove(name);
    lastSeen.remove(name);
    loader.dropCopy(name);
  }
}
