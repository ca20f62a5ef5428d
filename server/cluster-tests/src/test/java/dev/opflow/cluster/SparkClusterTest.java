package dev.opflow.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Table;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.cluster.SpreadTable;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.testkit.Comparison;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.PluginSources;
import dev.opflow.testkit.Tables;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Flows on a real cluster. Starting one takes long, so all tests share it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class SparkClusterTest {
  private static RealCluster cluster;
  private static Workbench bench;
  private static ClusterLink link;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    bench = new Workbench(folder.resolve("workspace"));
    cluster = new RealCluster(folder);
    link = cluster.link(bench.workspace());
  }

  @AfterAll
  static void stop() {
    link.close();
    cluster.close();
    bench.close();
  }

  @ParameterizedTest
  @MethodSource("dev.opflow.cluster.Workbench#examples")
  void anExampleGivesWhatItGivesOnOneMachine(String example) {
    RunOutcome run = bench.assertAgreesOn(link, bench.example(example));

    assertThat(cluster.executors()).hasSize(2);
    assertThat(notices(run)).noneMatch(notice -> notice.contains("ran on the driver"));
  }

  @Test
  void shufflesKeepTheRowsAndTheirOrderDownToTheWrittenFile() throws IOException {
    bench.run(Scenarios.RESHAPING);
    String local = Files.readString(bench.file("outputs/wine.csv"));

    RunOutcome run = bench.assertAgreesOn(link, Scenarios.RESHAPING);

    Table sorted = Agreement.outcomeOf(run, "sort").table();
    assertThat(sorted).isInstanceOf(SpreadTable.class);
    assertThat(Files.readAllLines(bench.file("outputs/wine.csv")))
        .hasSize((int) local.lines().count());
    for (String file : List.of("outputs/wine.csv", "outputs/wine.parquet")) {
      Flow reading =
          Workbench.flowOf("read: {operator: 'read-file', settings: {path: '%s'}}".formatted(file));
      Table read = Agreement.outcomeOf(bench.assertAgreesOn(link, reading), "read").table();
      assertThat(Tables.lines(read)).isEqualTo(Tables.lines(sorted));
    }
  }

  @Test
  void trialsAndFoldsScoreAsOnOneMachine() {
    RunOutcome run = bench.assertAgreesOn(link, Scenarios.TUNING);

    assertThat(Agreement.outcomeOf(run, "tune").table("trials").rowCount()).isEqualTo(3);
  }

  /** Tasks then run beside the driver, where Opflow's class loader cannot see Spark. */
  @Test
  void trialsAlsoRunWithinOneProcess() {
    try (ClusterLink inProcess = cluster.link("local[2]", bench.workspace())) {
      bench.assertAgreesOn(inProcess, Scenarios.TUNING);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"solver: 'lbfgs', maxIterations: 20", "solver: 'adam', maxIterations: 10"})
  void aModelFromTheClusterScoresAsWellAndPredictsAlikeAnywhere(String settings) {
    RunOutcome trained = bench.assertAgreesOn(link, Scenarios.training(settings));

    RunOutcome predicted =
        bench.assertAgreesOn(
            link,
            Workbench.flowOf(
                """
                rows: {operator: 'generate-data',
                       settings: {kind: 'classification', rows: 60000, features: 12, classes: 3}},
                load: {operator: 'load-model', settings: {path: 'outputs/net.opmodel'}},
                predict: {operator: 'predict', inputs: {model: 'load', table: 'rows'}}
                """));
    assertThat(Tables.numbers(Agreement.outcomeOf(predicted, "predict").table(), "confidence"))
        .containsExactly(
            Tables.numbers(Agreement.outcomeOf(trained, "learn").table(), "confidence"),
            within(Agreement.TOLERANCE));
  }

  @Test
  void aPluginRunsOnTheExecutorsUnchanged(@TempDir Path sources) throws IOException {
    new PluginSources(sources)
        .with("Where.java", Files.readString(Path.of("src/test/resources/Where.java")))
        .with("Counting.java", Files.readString(Path.of("src/test/resources/Counting.java")))
        .buildInto(bench.file("plugins/where.jar"));

    RunOutcome run =
        bench.run(
            Workbench.flowOf(
                """
                read: {operator: 'read-file', settings: {path: 'data/iris.csv'}},
                where: {operator: 'where', inputs: {table: 'read'}, settings: {column: 'sepal_length'}},
                count: {operator: 'counting', inputs: {table: 'where'}}
                """),
            link);

    Table table = Agreement.outcomeOf(run, "where").table();
    assertThat(Tables.texts(table, "process"))
        .hasSize(150)
        .isSubsetOf(cluster.executors().stream().map(one -> String.valueOf(one.pid())).toList());
    assertThat(Tables.numbers(table, "sepal_length")[0]).isCloseTo(5.1 - 5.8, within(1e-12));
    Outcome counted = Agreement.outcomeOf(run, "count");
    assertThat(counted.report().path("rows").intValue()).isEqualTo(150);
    assertThat(counted.notices()).singleElement().asString().contains("ran on the driver");
  }

  @Test
  void aLongChainOfStepsKeepsItsRowsInOrder() {
    ColumnName number = new ColumnName("number");
    Table table =
        link.forNode(Workers.SERIAL, Fitting.SILENT)
            .spreadOut(Tables.of("number", "0.5", "1.5", "2.5"));

    for (int step = 0; step < 70; step++) {
      table = table.transform(table.schema(), rows -> rows.map(number, value -> value + 1));
    }

    assertThat(Tables.numbers(table, "number")).containsExactly(70.5, 71.5, 72.5);
  }

  @Test
  void aTaskThatRunsOutOfMemoryNamesTheRemedyAndItsExecutorLivesOn() {
    Table table = link.forNode(Workers.SERIAL, Fitting.SILENT).spreadOut(Tables.of("number", "1"));
    List<ProcessHandle> executors = cluster.executors();

    assertThatThrownBy(() -> table.fold(_ -> new long[1 << 30], (first, _) -> first))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("spark.executor.memory");
    assertThat(executors).allMatch(ProcessHandle::isAlive);
  }

  @Test
  void aProblemInTheRowsReadsAsOnOneMachine() {
    Flow flow =
        Workbench.flowOf(
            """
            read: {operator: 'read-file', settings: {path: 'data/iris.csv'}},
            cast: {operator: 'formula', inputs: {table: 'read'}, settings: {expression: 'species::INTEGER'}}
            """);

    assertThat(bench.run(flow, link).problems()).isNotEmpty().isEqualTo(bench.run(flow).problems());
  }

  @Test
  void anAddressWithoutAMasterIsNamed() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    try (ClusterLink nowhere = cluster.link("spark://127.0.0.1:" + port, bench.workspace())) {
      assertThat(bench.run(Scenarios.TUNING, nowhere).problems().getFirst().message())
          .startsWith("No Spark master answers at spark://127.0.0.1:" + port);
    }
  }

  @Test
  void aStoppedRunEndsAndFreesTheCluster() {
    CompletableFuture<Void> underWay = new CompletableFuture<>();
    Run run =
        bench.start(
            Scenarios.training("solver: 'adam', maxIterations: 100000"),
            link,
            atIteration(2, () -> underWay.complete(null)));
    CompletableFuture.anyOf(underWay, run.outcome()).join();

    run.cancel();

    assertThat(run.outcome().join().status()).isEqualTo(RunOutcome.Status.CANCELLED);
    assertThat(bench.run(Scenarios.RESHAPING, link).problems()).isEmpty();
  }

  @Test
  @Order(Integer.MAX_VALUE - 2)
  void afterTheConnectionHasEndedOldRowsSaySoAndTheNextRunConnectsAgain() {
    Flow flow = Scenarios.RESHAPING;
    Table sorted = Agreement.outcomeOf(bench.run(flow, link), "sort").table();

    link.close();

    assertThatThrownBy(() -> sorted.take(new int[] {0}))
        .isInstanceOf(ProblemException.class)
        .hasMessageStartingWith("The connection to Spark has ended");
    bench.assertAgreesOn(link, flow);
  }

  /** Its worker starts another. */
  @Test
  @Order(Integer.MAX_VALUE - 1)
  void killingAnExecutorBetweenRoundsOfAveragingChangesNothing() {
    ProcessHandle executor = cluster.executors().getFirst();

    assertOutlives(executor::destroyForcibly, "solver: 'adam', maxIterations: 10");

    assertThat(executor.isAlive()).isFalse();
  }

  /** It comes last, since the cluster is one worker short afterwards. */
  @Test
  @Order(Integer.MAX_VALUE)
  void killingAWorkerDuringTrainingChangesNothing() {
    assertOutlives(cluster::killOneWorker, "solver: 'lbfgs', maxIterations: 20");

    assertThat(cluster.executors()).hasSize(1);
  }

  private static void assertOutlives(Runnable mishap, String settings) {
    Flow flow = Scenarios.training(settings);
    RunOutcome undisturbed = bench.run(flow, link);
    RunOutcome run = bench.start(flow, link, atIteration(5, mishap)).outcome().join();
    for (String node : List.of("learn", "score")) {
      Comparison.assertSame(
          Agreement.outcomeOf(run, node),
          Agreement.outcomeOf(undisturbed, node),
          Agreement.TOLERANCE);
    }
  }

  /** Does something once, when a live curve first gets that far. */
  private static RunListener atIteration(int iteration, Runnable action) {
    AtomicBoolean isDone = new AtomicBoolean();
    Monitor monitor =
        new Monitor() {
          @Override
          public void trace(String curve, double x, double y) {
            if (x >= iteration && !isDone.getAndSet(true)) {
              action.run();
            }
          }
        };
    return new RunListener() {
      @Override
      public Monitor started(String node) {
        return monitor;
      }
    };
  }

  private static List<String> notices(RunOutcome run) {
    return run.nodes().keySet().stream()
        .flatMap(node -> Agreement.outcomeOf(run, node).notices().stream())
        .toList();
  }
}
