package dev.opflow.engine.history;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * All that is stored of a run. A change to these fields, or to those of the records in them, must
 * leave the files of earlier releases readable.
 *
 * @param process the id of the process that ran it
 * @param folder where its relative paths started
 * @param document the flow file, with the overrides written into it
 * @param components the flow files that it used as nodes, by their path from the folder
 * @param result what {@code run --json} prints
 * @param summary what {@code run} prints
 * @param addresses where in the cache each node's result went
 */
public record RunRecord(
    int format,
    RunEntry run,
    long process,
    String folder,
    JsonNode document,
    Map<String, JsonNode> components,
    List<DataSource> data,
    JsonNode result,
    String summary,
    Map<String, Address> addresses) {

  /** The format that is written. */
  public static final int FORMAT = 1;

  /** What a run's result says for as long as it has no other, and so also after a crash. */
  static final String INTERRUPTION = "Opflow ended before the run did.";

  /** The start of a process is known only roughly. */
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(2);

  /** A result's key, and the identity that tells it from a later one under that key. */
  public record Address(String settings, String files, String inputs, String identity) {}

  /** This record or, if its process died with the run under way, one that says so. */
  RunRecord checkedForCrash() {
    return !run.state().isUnderWay() || processLives()
        ? this
        : new RunRecord(
            format,
            run.interrupted(INTERRUPTION),
            process,
            folder,
            document,
            components,
            data,
            result,
            summary,
            addresses);
  }

  /** A process that is younger than the run has only inherited the id. */
  private boolean processLives() {
    Instant latestStart = RunIds.timeOf(run.id()).plus(CLOCK_SLACK);
    return ProcessHandle.of(process)
        .filter(found -> found.info().startInstant().filter(latestStart::isBefore).isEmpty())
        .isPresent();
  }
}
