package dev.opflow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.history.History;
import dev.opflow.engine.history.RunEntry;
import dev.opflow.engine.history.RunRecord;
import dev.opflow.engine.history.RunState;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.json.PlainTree;
import dev.opflow.engine.outcome.RunReport;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class HistoryFilesTest extends RecordedFlows {
  /** What the first release wrote. These files must never be made again. */
  private static final Path FORMAT_1 = Path.of("src/test/resources/history-format-1");

  @Test
  void theHistoryOfFormat1Opens() throws IOException {
    Files.createDirectories(historyFolder());
    try (Stream<Path> files = Files.list(FORMAT_1.resolve("history"))) {
      for (Path file : files.toList()) {
        Files.copy(file, historyFolder().resolve(file.getFileName()));
      }
    }

    List<RunEntry> runs = runsOf("renamed.flow.json");
    RunRecord first = recordOf(runs.getLast().id());

    assertThat(runs).extracting(RunEntry::state).containsExactly(RunState.INVALID, RunState.DONE);
    assertThat(first.run().flow()).isEqualTo("sums.flow.json");
    assertThat(first.run().parameters()).containsExactly(entry("factor", json("3")));
    // The data has y = 2x, so the guess 3x misses by 1, 2, 3 and 4.
    assertThat(first.run().metrics()).containsEntry("score.all.mae", 2.5);
    assertThat(FlowFile.of(first.document()).flow().nodes()).containsKeys("read", "score");
    assertThat(first.summary()).contains("MAE");

    Files.copy(FORMAT_1.resolve("points.csv"), folder.resolve("points.csv"));
    assertThat(recordOf(record("read read {path: 'points.csv'}")).data().getFirst().fingerprint())
        .as("the same data must not seem changed to a later release")
        .isEqualTo(first.data().getFirst().fingerprint());
  }

  @Test
  void theQuickWayToWriteGivesWhatJacksonWould() {
    RunOutcome outcome = run("a read", "b split a", "c roles b", "d mean c");
    List<Record> values =
        List.of(
            RunReport.of(outcome),
            recordOf(record("a read")),
            recordOf(record("a read {path: 'absent'}")));

    for (Record value : values) {
      assertThat(Json.MAPPER.readTree(PlainTree.of(value).toString()))
          .isEqualTo(Json.MAPPER.readTree(Json.write(value)));
    }
  }

  @Test
  void anyDamageIsNamedAndHarmsNoOtherRun() throws IOException {
    String sound = record("a read");
    String victim = record("a read");
    RunEntry original = recordOf(victim).run();
    byte[] whole = Files.readAllBytes(fileOf(victim));
    Random random = new Random(1);

    for (int trial = 0; trial < 100; trial++) {
      byte[] damaged =
          Arrays.copyOf(whole, trial % 2 == 0 ? random.nextInt(whole.length) : whole.length);
      if (trial % 2 == 1) {
        damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
      }
      Files.write(fileOf(victim), damaged);

      List<RunEntry> runs = runsOf(FLOW);
      assertThat(runs).extracting(RunEntry::id).containsExactly(victim, sound);
      assertThat(runs.getLast().state()).isEqualTo(RunState.DONE);
      if (!runs.getFirst().equals(original)) { // The checksum leaves out gzip's own header.
        assertThat(runs.getFirst().problem().orElseThrow()).contains(victim, "damaged");
      }
    }
  }

  @Test
  void aRecordOfALaterFormatAsksForAnUpdateAndIsLeftAlone() throws IOException {
    String id = record("a read");
    rewrite(id, _ -> "{\"format\": 2, \"anything\": []}");

    assertThat(runsOf(FLOW).getFirst().state()).isEqualTo(RunState.UNREADABLE);
    assertThatThrownBy(() -> recordOf(id)).hasMessageContainingAll("format 2", "Update Opflow");
    assertThat(fileOf(id)).exists();
  }

  @Test
  void aRunIsUnderWayOnlyWhileItsProcessLives() throws IOException {
    String id;
    try (History history = new History(engine)) {
      id = history.queue(order(FLOW, "a read")).id();
    }
    assertThat(runsOf(FLOW).getFirst().state()).isEqualTo(RunState.QUEUED);

    rewrite(id, text -> text.replaceFirst("\"process\":\\d+", "\"process\":" + Integer.MAX_VALUE));

    assertThat(runsOf(FLOW).getFirst().state()).isEqualTo(RunState.INTERRUPTED);
    assertThat(recordOf(id).result().path("status").asString()).isEqualTo("failed");
  }

  private Path fileOf(String id) throws IOException {
    try (Stream<Path> files = Files.list(historyFolder())) {
      return files.filter(file -> file.toString().contains(id)).findAny().orElseThrow();
    }
  }

  private void rewrite(String id, UnaryOperator<String> change) throws IOException {
    String text;
    try (InputStream in = new GZIPInputStream(Files.newInputStream(fileOf(id)))) {
      text = new String(in.readAllBytes(), UTF_8);
    }
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(fileOf(id)))) {
      out.write(change.apply(text).getBytes(UTF_8));
    }
  }
}
