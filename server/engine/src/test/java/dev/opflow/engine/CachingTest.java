package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Context;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Table;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CachingTest extends TinyFlows {
  private static final String[] CHAIN = {
    "r read", "s split r", "l roles s", "c centre l", "m mean c"
  };

  @Test
  void onlyWhatChangedRunsAgain() {
    run(CHAIN);
    run("r read", "s split r", "l roles s", "c centre l", "m mean c {offset: 1}");
    assertThat(fakes.ran).containsExactly("mean");
  }

  @Test
  void namesAndStatedDefaultsChangeNothing() {
    run(CHAIN);
    run(
        "a read",
        "b split a.table {testRows: 1}",
        "c roles b",
        "d centre c",
        "e mean d {offset: 0.0}");
    assertThat(fakes.ran).isEmpty();
  }

  @Test
  void aFileIsKnownByItsContentNotByItsTime() throws IOException {
    Path file = folder.resolve("numbers.txt");
    FileTime time = Files.getLastModifiedTime(file);
    run(CHAIN);
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    assertThat(run(CHAIN).node("r").cached()).isTrue();
    Files.setLastModifiedTime(Files.writeString(file, "7\n2\n3\n100\n"), time);
    assertThat(numbers(run(CHAIN), "r", "x")).startsWith(7);
  }

  @Test
  void resultsSurviveARestartWholeAndStillShareColumns() {
    RunOutcome first = run(CHAIN);
    restart(Engine.DEFAULT_CACHE_BYTES);
    RunOutcome second = run(CHAIN);
    assertThat(fakes.ran).isEmpty();
    assertThat(content(table(second, "m"))).isEqualTo(content(table(first, "m")));
    assertThat(table(second, "m").whole().values("word"))
        .isSameAs(table(second, "r").whole().values("word"));

    Summary summary = second.node("m").result().orElseThrow().summary();
    assertThat(summary.report().orElseThrow().path("undefined").isNull()).isTrue();
    assertThat(
            summary
                .models()
                .get("model")
                .score(table(second, "r"))
                .whole()
                .values("prediction")
                .numbers())
        .containsExactly(1, 2, 3, 100);
  }

  @Test
  void aResultFromDiskSharesTheStepsOfThoseAboveIt() {
    run(CHAIN);
    restart(Engine.DEFAULT_CACHE_BYTES);
    RunOutcome second = run(CHAIN);
    assertThat(table(second, "m").schema().column("x").origin())
        .isInstanceOf(Origin.Derived.class)
        .isSameAs(table(second, "c").schema().column("x").origin());
  }

  @Test
  void aResultBelowASideEffectIsFoundAfterARestart() {
    String[] nodes = {"r read", "c centre r", "e effect c {act: 'save'}", "p probe e"};
    String expected = content(table(run(nodes), "p"));
    restart(Engine.DEFAULT_CACHE_BYTES);
    assertThat(content(table(run(nodes), "p"))).isEqualTo(expected);
    assertThat(fakes.ran).containsExactly("save");
  }

  @Test
  void damageAnywhereInAnyFileIsNeverTrusted() throws IOException {
    String expected = content(table(run(CHAIN), "m"));
    Random random = new Random(5);
    for (int round = 0; round < 40; round++) {
      engine.close();
      List<Path> files = cacheFiles();
      Path victim = files.get(random.nextInt(files.size()));
      byte[] bytes = Files.readAllBytes(victim);
      int place = random.nextInt(bytes.length);
      bytes[place] ^= (byte) (1 << random.nextInt(8));
      Files.write(victim, round % 4 == 0 ? Arrays.copyOf(bytes, place) : bytes);
      restart(Engine.DEFAULT_CACHE_BYTES);
      assertThat(content(table(run(CHAIN), "m"))).isEqualTo(expected);
      assertThat(fakes.ran).hasSize(1);
    }
  }

  @Test
  void theCacheStaysWithinItsSizeAndKeepsTheLatest() throws IOException {
    long limit = 30_000;
    restart(limit);
    for (int offset = 0; offset < 40; offset++) {
      run("r read", "l roles r", "m mean l {offset: " + offset + "}");
    }
    restart(limit);
    assertThat(cacheFiles().stream().mapToLong(file -> file.toFile().length()).sum())
        .isBetween(limit / 2, limit);
    run("r read", "l roles r", "m mean l {offset: 39}");
    assertThat(fakes.ran).isEmpty();
    run("r read", "l roles r", "m mean l {offset: 0}");
    assertThat(fakes.ran).containsExactly("mean");
  }

  @Test
  void aCacheThatCannotBeWrittenFailsNoRun() throws IOException {
    Files.writeString(folder.resolve(".opflow"), "in the way");
    assertThat(run(CHAIN).status()).isEqualTo(RunOutcome.Status.DONE);
  }

  @Test
  void aVolatileSourceAlwaysRunsAndItsReadersOnlyWhenItsRowsChange() {
    String[] nodes = {"d live", "p probe d"};
    run(nodes);
    run(nodes);
    assertThat(fakes.ran).containsExactly("live");
    fakes.liveValue = 5;
    assertThat(numbers(run(nodes), "p", "x")).containsExactly(5);
  }

  @Test
  void aResultThatWasCutShortServesTheNodesBelowButIsNotTakenForAFullOne() {
    fakes.acts.put("train", Context::shouldWrapUp);
    RunListener impatient =
        new RunListener() {
          @Override
          public Monitor started(String node) {
            return new Monitor() {
              @Override
              public boolean shouldWrapUp() {
                return true;
              }
            };
          }
        };
    String[] nodes = {"r read", "p probe r {act: 'train'}", "c centre p"};
    engine.start(plan(nodes), List.of("p"), impatient).outcome().join();
    assertThat(
            engine
                .start(plan(nodes), List.of("c"), RunListener.NONE)
                .outcome()
                .join()
                .node("p")
                .cached())
        .isTrue();
    run(nodes);
    assertThat(fakes.ran).containsExactly("train", "centre");
  }

  private List<Path> cacheFiles() throws IOException {
    try (Stream<Path> files = Files.list(engine.workspace().cache())) {
      return files.sorted().toList();
    }
  }

  private static String content(Table table) {
    return Fingerprint.of(
        table.schema().columns(),
        table.schema().names().stream().map(table.whole()::values).toList());
  }
}
