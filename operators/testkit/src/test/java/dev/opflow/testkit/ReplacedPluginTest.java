package dev.opflow.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunListener;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A jar changes while the engine runs. */
class ReplacedPluginTest extends PluginWorkspace {
  private static final int MAX_COLLECTIONS = 100;

  private byte[] older;
  private byte[] newer;

  @BeforeEach
  void installTheOlder() throws IOException {
    library(teller("teller", "Library.version()"), "new").buildInto(jar("a"));
    newer = Files.readAllBytes(jar("a"));
    library(teller("teller", "Library.version()"), "old").buildInto(jar("a"));
    older = Files.readAllBytes(jar("a"));
  }

  @Test
  void itsCachedResultsGoStaleAndComeBackWithIt() throws IOException {
    assertThat(told(plan("teller"))).isEqualTo("old");
    assertThat(plan("teller").node("only").cached()).isPresent();

    Files.write(jar("a"), newer);
    assertThat(plan("teller").node("only").cached()).isEmpty();
    assertThat(told(plan("teller"))).isEqualTo("new");

    Files.write(jar("a"), older);
    assertThat(told(plan("teller"))).isEqualTo("old");
  }

  @Test
  void aRunUnderWayFinishesOnTheOldCodeEvenWithClassesThatItHadNotLoaded() throws IOException {
    Semaphore replaced = new Semaphore(0);
    RunListener waiting =
        new RunListener() {
          @Override
          public Monitor started(String node) {
            replaced.acquireUninterruptibly();
            return Monitor.NONE;
          }

          @Override
          public void finished(String node, NodeOutcome outcome) {}
        };
    Run run = engine.start(plan("teller"), List.of("only"), waiting);

    Files.write(jar("a"), newer);
    Plan later = plan("teller");
    replaced.release();

    assertThat(told(run.outcome().join().node("only"))).isEqualTo("old");
    assertThat(told(later)).isEqualTo("new");
  }

  @Test
  void whileItIsHalfCopiedTheEarlierVersionStaysInUse() throws IOException {
    engine.catalog();
    for (int length : List.of(0, newer.length / 2, newer.length - 1)) {
      Files.write(jar("a"), Arrays.copyOf(newer, length));
      assertThat(told(plan("teller"))).isEqualTo("old");
      assertThat(engine.refusedPlugins())
          .containsExactly(
              entry(
                  "a.jar",
                  "It is not a jar, or not a whole one. Its earlier version stays in use."));
    }

    Files.write(jar("a"), newer);
    assertThat(told(plan("teller"))).isEqualTo("new");
    assertThat(engine.refusedPlugins()).isEmpty();
  }

  /** That is what lets Windows replace it. */
  @Test
  void theUsersFileIsNeverTheOneThatClassesComeFrom() throws IOException {
    Plan plan = plan("teller");

    Files.write(jar("a"), new byte[older.length]);

    assertThat(told(plan)).isEqualTo("old");
  }

  @Test
  void theNextStartFindsWhatTheJarHoldsByThen() throws IOException {
    engine.catalog();
    stop();
    start();
    assertThat(told(plan("teller"))).isEqualTo("old");

    stop();
    library(sources(), "alone").buildInto(jar("a"));
    start();
    assertThat(engine.catalog().all()).isEmpty();
    assertThat(engine.refusedPlugins()).isEmpty();
  }

  @Test
  void whileNoJarChangesNothingIsLoadedAgain() throws IOException {
    Object before = engine.installed();

    Files.write(jar("a"), older);

    assertThat(engine.installed()).isSameAs(before);
  }

  @Test
  void theOldClassesAndTheirCopyAreFreed() throws Exception {
    told(plan("teller"));
    WeakReference<ClassLoader> loader =
        new WeakReference<>(
            engine.catalog().all().getFirst().operator().getClass().getClassLoader());
    assertThat(copies()).hasSize(1);

    Files.delete(jar("a"));
    assertThat(engine.catalog().all()).isEmpty();
    for (int attempt = 0; attempt < MAX_COLLECTIONS && !copies().isEmpty(); attempt++) {
      System.gc();
      Thread.sleep(Duration.ofMillis(20));
    }

    assertThat(loader.get()).isNull();
    assertThat(copies()).isEmpty();
  }

  private List<Path> copies() throws IOException {
    try (Stream<Path> folders = Files.list(engine.workspace().scratch())) {
      return folders.flatMap(own -> Stream.of(own.toFile().list()).map(own::resolve)).toList();
    }
  }
}
