package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.opflow.api.ProblemException;
import dev.opflow.api.view.Headline;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Overrides;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.history.DataSource;
import dev.opflow.engine.history.History;
import dev.opflow.engine.history.KeptResults;
import dev.opflow.engine.history.Recording;
import dev.opflow.engine.history.RunEntry;
import dev.opflow.engine.history.RunOrder;
import dev.opflow.engine.history.RunRecord;
import dev.opflow.engine.history.RunState;
import dev.opflow.engine.history.Starter;
import dev.opflow.engine.history.Trend;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HistoryTest extends RecordedFlows {
  @Test
  void aRunIsRecordedWithItsFlowAsItRan() {
    FlowFile stated =
        with(file("a read", "b probe a"), "parameters", "{month: {type: 'text', default: 'May'}}");
    Overrides overrides =
        new Overrides(Map.of("b.act", json("'wave'")), Map.of("month", json("'June'")));

    RunRecord record =
        recordOf(
            record(
                new RunOrder(
                    FLOW, folder, overrides.applyTo(stated), overrides, List.of(), Starter.REST)));

    assertThat(record.run().state()).isEqualTo(RunState.DONE);
    assertThat(record.run().seed()).isEqualTo(42);
    assertThat(record.run().seconds()).isPositive();
    assertThat(record.run().parameters()).containsExactly(entry("month", json("'June'")));
    assertThat(record.document().at("/nodes/b/settings/act").asString()).isEqualTo("wave");
    assertThat(record.result().at("/nodes/b/seconds").asDouble()).isPositive();
  }

  @Test
  void aPasswordInADatabaseAddressIsNotRecorded() {
    FlowFile stated =
        with(file("a read", "b probe a"), "parameters", "{erp: {type: 'text', default: ''}}");
    Overrides overrides =
        new Overrides(
            Map.of("b.act", json("'jdbc:h2:mem:shop;PASSWORD=hunter2;MODE=MySQL'")),
            Map.of("erp", json("'jdbc:mysql://me:hunter2@erp/sales'")));

    RunRecord record =
        recordOf(
            record(
                new RunOrder(
                    FLOW, folder, overrides.applyTo(stated), overrides, List.of(), Starter.REST)));

    assertThat(record.toString()).doesNotContain("hunter2");
    assertThat(record.document().at("/nodes/b/settings/act").asString())
        .isEqualTo("jdbc:h2:mem:shop;PASSWORD=•••;MODE=MySQL");
  }

  @Test
  void theFingerprintOfDataChangesWithTheDataAlone() throws IOException {
    List<DataSource> first = recordOf(record("a read", "b live")).data();
    List<DataSource> same = recordOf(record("a read", "b live", "c probe a")).data();
    Files.writeString(folder.resolve("numbers.txt"), "1\n2\n3\n101\n");
    fakes.liveValue = 1234;
    List<DataSource> changed = recordOf(record("a read", "b live")).data();

    assertThat(first)
        .extracting(DataSource::node, DataSource::files, DataSource::rows)
        .containsExactly(
            tuple("a", List.of("numbers.txt"), Optional.of(4L)),
            tuple("b", List.of(), Optional.of(1L)));
    assertThat(same).isEqualTo(first);
    assertThat(changed).hasSize(2).doesNotContainAnyElementsOf(first);
  }

  @Test
  void metricsAreTheHeadlineAndTheNamedNumbersOfTheReport() {
    fakes.acts.put(
        "tell",
        context -> {
          context.show(new Headline("Score", 0.5));
          context.report(
              json(
                  """
                  {test: {f1: 0.25, auc: null}, label: 'text', epochs: [{loss: 1}, {loss: 2}],
                   columns: [{column: 'age', psi: 3}], twice: [{name: 'a', n: 1}, {name: 'a', n: 2}]}
                  """));
        });

    RunEntry run = recordOf(record("a read", "b probe a {act: 'tell'}")).run();

    assertThat(run.headlines()).containsExactly("b.Score");
    assertThat(run.metrics())
        .containsExactly(
            entry("b.Score", 0.5), entry("b.test.f1", 0.25), entry("b.columns.age.psi", 3.0));
  }

  @Test
  void aNodeThatFailsTheRunKeepsTheMetricsThatItGave() {
    fakes.acts.put(
        "miss",
        context -> {
          context.show(new Headline("Score", 0.5));
          context.report(json("{psi: 3}"));
          throw new ProblemException("The score is too low.");
        });

    RunEntry run = recordOf(record("a read", "b probe a {act: 'miss'}")).run();

    assertThat(run.state()).isEqualTo(RunState.FAILED);
    assertThat(run.metrics()).containsExactly(entry("b.Score", 0.5), entry("b.psi", 3.0));
  }

  @Test
  void aTrendHasAPointForEachRunWithTheMetric() {
    for (int score = 1; score <= 3; score++) {
      int shown = score;
      fakes.acts.put("s" + score, context -> context.show(new Headline("Score", shown)));
      record("a read", "b probe a {act: 's%d'}".formatted(score));
      record("a read");
    }
    record(order("other.flow.json", "a read", "b probe a {act: 's1'}"));

    Trend trend = fromDisk(history -> history.trend(FLOW, Optional.empty()));

    assertThat(trend.metric()).isEqualTo("b.Score");
    assertThat(trend.metrics()).containsExactly("b.Score", "seconds");
    assertThat(trend.points()).extracting(Trend.TrendPoint::value).containsExactly(1.0, 2.0, 3.0);
  }

  @Test
  void pagesHoldEveryRunOnceWithTheLatestFirst() {
    List<String> ids = Stream.generate(() -> record("a read")).limit(5).toList();

    History.RunPage first =
        fromDisk(history -> history.list(Optional.empty(), Optional.empty(), 3));
    History.RunPage last = fromDisk(history -> history.list(Optional.empty(), first.next(), 3));

    assertThat(Stream.concat(first.runs().stream(), last.runs().stream()).map(RunEntry::id))
        .containsExactlyElementsOf(ids.reversed());
    assertThat(last.total()).isEqualTo(5);
    assertThat(last.next()).isEmpty();
  }

  @Test
  void runsFollowTheirFlowThroughRenamings() {
    String ofFirst = record(order("a", "n read"));
    String ofSecond = record(order("b", "n read"));
    try (History history = new History(engine)) {
      history.moved("a", "spare");
      history.moved("b", "a");
      history.moved("spare", "b");
    }
    String ofFirstLater = record(order("b", "n read"));
    String ofNewcomer = record(order("spare", "n read"));

    assertThat(runsOf("b")).extracting(RunEntry::id).containsExactly(ofFirstLater, ofFirst);
    assertThat(runsOf("a")).extracting(RunEntry::id).containsExactly(ofSecond);
    assertThat(runsOf("spare")).extracting(RunEntry::id).containsExactly(ofNewcomer);
  }

  @Test
  void writersThatKnowNothingOfEachOtherLoseNoRun() {
    List<String> ids = IntStream.range(0, 40).parallel().mapToObj(_ -> record("a read")).toList();

    assertThat(runsOf(FLOW))
        .allMatch(run -> run.state() == RunState.DONE)
        .extracting(RunEntry::id)
        .containsExactlyInAnyOrderElementsOf(ids);
  }

  @Test
  void aRunThatCannotBeWrittenIsToldOfAndStillAnswered() throws IOException {
    Files.createDirectories(historyFolder().getParent());
    Files.writeString(historyFolder(), "in the way");
    History history = new History(engine);
    Recording recording = history.begin(order(FLOW, "a read"));
    recording.end(Optional.empty(), RunOutcome.invalid(List.of(Problem.ofFlow("Wrong."))));
    history.close();

    assertThat(history.trouble().orElseThrow()).contains("a file stands where a folder is needed");
    assertThat(history.entry(recording.id()).orElseThrow().problem()).contains("Wrong.");
  }

  @Test
  void anOldRunsTableIsFoundAfterItsFileHasChanged() throws IOException {
    RunRecord old = recordOf(record("a read", "b probe a", "c effect b"));
    Files.writeString(folder.resolve("numbers.txt"), "7\n");
    record("a read", "b probe a");
    restart(Engine.DEFAULT_CACHE_BYTES);

    KeptResults kept = new KeptResults(engine, old);

    assertThat(table(kept.outcome().orElseThrow(), "b").rowCount()).isEqualTo(4);
  }

  @Test
  void rowsThatALaterRunHasReplacedAreNotPassedOffAsAnOldRuns() {
    RunRecord old = recordOf(record("a live", "b probe a"));
    assertThat(new KeptResults(engine, old).result("b")).isPresent();
    fakes.liveValue = 1234;
    record("a live", "b probe a");

    assertThat(new KeptResults(engine, old).result("b")).isEmpty();
    assertThat(new KeptResults(engine, old).outcome()).isEmpty();
  }
}
