package dev.opflow.engine.history;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.ProblemException;
import dev.opflow.engine.Engine;
import dev.opflow.engine.files.FaultLog;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The runs of a workspace, whichever process ran them. Records reach the disk in the background,
 * and are never removed unless someone asks.
 */
public final class History implements AutoCloseable {
  /** About 100 MB of entries. */
  private static final long MAX_REMEMBERED_METRICS = 1_500_000;

  private static final int RUNS_THAT_CHOOSE_METRIC = 50;

  private final HistoryFolder folder;
  private final RecordWriter writer;
  private final FaultLog faults;

  /** The entries of runs that have ended, which never change, by their file. */
  private final Cache<String, RunEntry> ended =
      Caffeine.newBuilder()
          .maximumWeight(MAX_REMEMBERED_METRICS)
          .<String, RunEntry>weigher((_, entry) -> 20 + entry.metrics().size())
          .softValues()
          .executor(Runnable::run)
          .build();

  /**
   * Some runs, with the latest first.
   *
   * @param total how many there are on all pages
   * @param next what to pass as {@code before} for the next page
   * @param trouble why the latest run could not be recorded on disk
   */
  public record RunPage(
      List<RunEntry> runs, int total, Optional<String> next, Optional<String> trouble) {}

  /** The history of the engine's workspace. Nothing is read until it is asked for. */
  public History(Engine engine) {
    this.folder = new HistoryFolder(engine.workspace().internal().resolve("history"));
    this.faults = engine.faults();
    this.writer = new RecordWriter(folder, faults);
  }

  /** Starts the record of a run that begins now. */
  public Recording begin(RunOrder order) {
    return writer.open(order, RunState.RUNNING);
  }

  /** Starts the record of a run that waits for its turn. */
  public Recording queue(RunOrder order) {
    return writer.open(order, RunState.QUEUED);
  }

  /**
   * A page of all runs, or of one flow's.
   *
   * @param before the id that the page starts below
   */
  public RunPage list(Optional<String> flow, Optional<String> before, int limit) {
    List<String> files = files(flow);
    List<String> rest =
        files.stream()
            .dropWhile(file -> before.filter(id -> file.compareTo(id) >= 0).isPresent())
            .toList();
    List<RunEntry> page = rest.stream().limit(limit).map(this::entryIn).toList();
    Optional<String> next =
        rest.size() > limit ? Optional.of(page.getLast().id()) : Optional.empty();
    return new RunPage(page, files.size(), next, trouble());
  }

  /** A metric across a flow's runs. Without a name, it is the flow's last headline. */
  public Trend trend(String flow, Optional<String> metric) {
    List<String> files = files(Optional.of(flow));
    String chosen =
        metric.orElseGet(
            () ->
                Trend.leadingMetric(
                    files.stream().limit(RUNS_THAT_CHOOSE_METRIC).map(this::entryIn).toList()));
    return Trend.of(files.parallelStream().map(this::entryIn), chosen);
  }

  /** A run's entry, if there is such a run. */
  public Optional<RunEntry> entry(String id) {
    return fileOf(id).map(this::entryIn);
  }

  /**
   * A run's record, if there is such a run.
   *
   * @throws ProblemException if it cannot be read
   */
  public Optional<RunRecord> record(String id) {
    return fileOf(id)
        .map(file -> writer.unwritten(file).orElseGet(() -> RecordFile.read(folder.resolve(file))));
  }

  /** Lets a flow's runs follow it to a new name. */
  public void moved(String from, String to) {
    try {
      if (!from.equals(to)) {
        folder.noteMove(from, to);
      }
    } catch (IOException failure) {
      faults.record("Moving a flow's history", failure); // Its runs are still among all runs.
    }
  }

  /** Removes the record of a run that has ended. */
  public void delete(String id) {
    fileOf(id).ifPresent(writer::delete);
  }

  /** Why the latest run could not be recorded on disk. */
  public Optional<String> trouble() {
    return writer.trouble();
  }

  /** Waits until every record is on disk. */
  @Override
  public void close() {
    writer.close();
  }

  private List<String> files(Optional<String> flow) {
    return folder.runs(flow, writer.unwrittenFiles());
  }

  private Optional<String> fileOf(String id) {
    return writer.unwrittenFiles().stream()
        .filter(file -> HistoryFolder.idIn(file).equals(id))
        .findAny()
        .or(() -> folder.find(id));
  }

  private RunEntry entryIn(String file) {
    return writer
        .unwritten(file)
        .map(RunRecord::run)
        .or(() -> Optional.ofNullable(ended.getIfPresent(file)))
        .orElseGet(() -> readEntry(file));
  }

  private RunEntry readEntry(String file) {
    try {
      RunEntry entry = RecordFile.readEntry(folder.resolve(file));
      // A process that seems dead may live on another machine, and still finish its record.
      if (!entry.state().isUnderWay() && entry.state() != RunState.INTERRUPTED) {
        ended.put(file, entry);
      }
      return entry;
    } catch (ProblemException unreadable) {
      return RunEntry.unreadable(HistoryFolder.idIn(file), unreadable.getMessage());
    }
  }
}
