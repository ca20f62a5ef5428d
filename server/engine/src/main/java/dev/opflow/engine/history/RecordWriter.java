package dev.opflow.engine.history;

import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.files.FileFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Takes records to the disk in the background, and holds those that are not there yet. */
final class RecordWriter implements AutoCloseable {
  /** So many records are held while the disk takes none. Beyond that, the oldest are given up. */
  private static final int MAX_REFUSED = 1_000;

  private final HistoryFolder folder;
  private final FaultLog faults;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("opflow-history").daemon().factory());

  /** The runs whose last record is not on disk, by their file. */
  private final Map<String, Supplier<RunRecord>> unwritten = new ConcurrentHashMap<>();

  private final Set<Recording> changed = ConcurrentHashMap.newKeySet();

  /** The files of ended runs that the disk has refused, oldest first. The thread alone uses it. */
  private final SequencedSet<String> refused = new LinkedHashSet<>();

  private volatile Optional<String> trouble = Optional.empty();

  RecordWriter(HistoryFolder folder, FaultLog faults) {
    this.folder = folder;
    this.faults = faults;
  }

  /** Starts a record. It goes to disk at once, so that a crash leaves a trace. */
  Recording open(RunOrder order, RunState state) {
    Recording recording = new Recording(order, state, this::writeSoon);
    unwritten.put(recording.fileName(), recording::record);
    writeSoon(recording);
    return recording;
  }

  List<String> unwrittenFiles() {
    return List.copyOf(unwritten.keySet());
  }

  /** A file's record, if the disk does not have it as it stands. */
  Optional<RunRecord> unwritten(String file) {
    return Optional.ofNullable(unwritten.get(file)).map(Supplier::get);
  }

  /** Removes a record in turn with the writes, none of which may bring it back. */
  void delete(String file) {
    CompletableFuture.runAsync(() -> remove(file), thread).join();
  }

  /** Why the latest record was not written. */
  Optional<String> trouble() {
    return trouble;
  }

  @Override
  public void close() {
    thread.close();
    retryRefused();
  }

  /** Changes that come faster than the disk are written as one. */
  private void writeSoon(Recording recording) {
    if (changed.add(recording)) {
      thread.execute(
          () -> {
            changed.remove(recording);
            write(recording);
          });
    }
  }

  private void write(Recording recording) {
    String file = recording.fileName();
    if (!unwritten.containsKey(file)) {
      return;
    }
    try {
      RunRecord record = recording.record();
      boolean isLast = !record.run().state().isUnderWay();
      if (isLast) {
        unwritten.put(file, () -> record); // Should the disk refuse it, its tables can still go.
      }
      if (store(file, record)) {
        retryRefused();
      } else if (isLast && refused.add(file) && refused.size() > MAX_REFUSED) {
        unwritten.remove(refused.removeFirst());
      }
    } catch (RuntimeException | OutOfMemoryError failure) {
      unwritten.remove(file);
      trouble = Optional.of(faults.explain("Recording the run", failure).getMessage());
    }
  }

  private void retryRefused() {
    for (String file : List.copyOf(refused)) {
      if (unwritten(file).map(record -> store(file, record)).orElse(true)) {
        refused.remove(file);
      } else {
        return;
      }
    }
  }

  /** Tells whether the disk has taken the record. */
  private boolean store(String file, RunRecord record) {
    try {
      RecordFile.write(folder.resolve(file), record);
      trouble = Optional.empty();
      if (!record.run().state().isUnderWay()) {
        unwritten.remove(file);
      }
      return true;
    } catch (IOException failure) {
      trouble =
          Optional.of(
              "The run cannot be recorded in \"%s\": %s."
                  .formatted(folder.location(), FileFailure.reason(failure)));
      return false;
    }
  }

  private void remove(String file) {
    try {
      unwritten.remove(file);
      Files.deleteIfExists(folder.resolve(file));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
