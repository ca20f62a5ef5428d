package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Context;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunningTest extends TinyFlows {
  @Test
  void learningSeesTrainingRowsOnlyAndAppliesToAll() {
    RunOutcome outcome = run("r read", "s split r", "l roles s", "c centre l", "m mean c");
    assertThat(numbers(outcome, "c", "x")).containsExactly(-1, 0, 1, 98);
    assertThat(numbers(outcome, "m", "prediction")).containsExactly(1, 2, 3, 100);
  }

  @Test
  void independentBranchesRunAtTheSameTime() {
    CountDownLatch bothStarted = new CountDownLatch(2);
    Consumer<Context> meet =
        _ -> {
          bothStarted.countDown();
          await(bothStarted);
        };
    fakes.acts.putAll(Map.of("left", meet, "right", meet));
    assertThat(run("r read", "a probe r {act: 'left'}", "b probe r {act: 'right'}").status())
        .isEqualTo(RunOutcome.Status.DONE);
  }

  @Test
  void aRunToOneNodeIgnoresTheRestAndItsProblems() {
    Plan plan = plan("r read", "s split r", "c centre s {column: 'nothing'}");
    assertThat(engine.start(plan, List.of("s"), RunListener.NONE).outcome().join().status())
        .isEqualTo(RunOutcome.Status.DONE);
    assertThat(fakes.ran).containsExactly("read", "split");
    assertThat(engine.run(plan, RunListener.NONE).status()).isEqualTo(RunOutcome.Status.INVALID);
  }

  @Test
  void aFailedBranchLeavesTheOthersStandingAndShowsNoJavaName() {
    fakes.acts.put("crash", _ -> List.of().getFirst());
    RunOutcome outcome =
        run("r read", "bad probe r {act: 'crash'}", "below probe bad", "good centre r");
    assertThat(outcome.status()).isEqualTo(RunOutcome.Status.FAILED);
    assertThat(outcome.node("below").state()).isEqualTo(NodeOutcome.State.SKIPPED);
    assertThat(numbers(outcome, "good", "x")).hasSize(4);
    assertThat(outcome.problems())
        .singleElement()
        .asString()
        .startsWith("bad:")
        .contains("faults.log")
        .doesNotContain("Exception");
    assertThat(engine.workspace().faultLog()).content().contains("NoSuchElementException");
  }

  @Test
  void anOperatorThatDidNotDeclareItCannotReadTheWholeTable() {
    fakes.acts.put("peek", context -> context.input(Port.TABLE).whole());
    assertThat(run("r read", "p probe r {act: 'peek'}").status())
        .isEqualTo(RunOutcome.Status.FAILED);
    assertThat(engine.workspace().faultLog()).content().contains("WHOLE_TABLE");
  }

  @Test
  void aRunEndsOnCancellingThoughAnotherHoldsEveryThread() {
    CountDownLatch started = new CountDownLatch(2);
    fakes.acts.put(
        "spin",
        context -> {
          started.countDown();
          while (true) {
            context.workers().checkCancelled();
          }
        });
    Run greedy =
        engine.start(
            plan("r read", "c centre r", "p probe r {act: 'spin'}", "q probe c {act: 'spin'}"),
            List.of("p", "q"),
            RunListener.NONE);
    await(started);
    Run starved = engine.start(plan("l live", "p probe l"), List.of("p"), RunListener.NONE);

    starved.cancel();
    Optional<RunOutcome> ended = Optional.ofNullable(starved.outcome().getNow(null));
    greedy.cancel();

    assertThat(ended.map(RunOutcome::status)).contains(RunOutcome.Status.CANCELLED);
  }

  @Test
  void cancellingStopsTheRunningNodeAndKeepsWhatIsDone() {
    CountDownLatch started = new CountDownLatch(1);
    fakes.acts.put(
        "spin",
        context -> {
          started.countDown();
          while (true) {
            context.workers().checkCancelled();
          }
        });
    Run run =
        engine.start(
            plan("r read", "p probe r {act: 'spin'}", "below probe p"),
            List.of("below"),
            RunListener.NONE);
    await(started);
    run.cancel();
    RunOutcome outcome = run.outcome().join();
    assertThat(outcome.nodes().values())
        .extracting(NodeOutcome::state)
        .containsExactly(
            NodeOutcome.State.DONE, NodeOutcome.State.CANCELLED, NodeOutcome.State.CANCELLED);
    assertThat(numbers(run("r read", "c centre r"), "c", "x")).hasSize(4);
    assertThat(fakes.ran).containsExactly("centre");
  }

  @Test
  void progressReachesTheListener() {
    fakes.acts.put("work", context -> context.progress(0.25));
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    RunListener listener =
        new RunListener() {
          @Override
          public Monitor started(String node) {
            return new Monitor() {
              @Override
              public void progress(double fraction) {
                heard.add(node + " " + fraction);
              }
            };
          }

          @Override
          public void finished(String node, NodeOutcome outcome) {
            heard.add(node + " " + outcome.state());
          }
        };
    engine.run(plan("r read", "p probe r {act: 'work'}"), listener);
    assertThat(heard).containsExactly("r DONE", "p 0.25", "p DONE");
  }

  @Test
  void sideEffectsRunEveryTimeButNeverPastAFailedGate() {
    String[] nodes = {"r read", "e effect r {act: 'save'}", "g gate r {act: 'check'}"};
    fakes.acts.put(
        "check",
        _ -> {
          throw new ProblemException("Too low.");
        });
    assertThat(run(nodes).node("e").state()).isEqualTo(NodeOutcome.State.SKIPPED);
    fakes.acts.clear();
    run(nodes);
    assertThat(fakes.ran).containsExactly("check", "save");
    run(nodes);
    assertThat(fakes.ran).containsExactly("save");
  }

  @Test
  void aSeedDependsOnTheFlowsSeedAndNotOnNames() {
    restart(0);
    long seed = seedOf(run("r read", "l roles r", "m mean l").node("m"));
    assertThat(seedOf(run("a read", "b roles a", "other mean b").node("other"))).isEqualTo(seed);
    Flow reseeded = with(file("r read", "l roles r", "m mean l"), "seed", "43").flow();
    assertThat(seedOf(engine.run(engine.plan(reseeded, folder), RunListener.NONE).node("m")))
        .isNotEqualTo(seed);
  }

  @Test
  void nestedLoopsShareTheThreadsAndVisitEachIndexOnce() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Queue<Integer> visited = new ConcurrentLinkedQueue<>();
    fakes.acts.put(
        "nest",
        context ->
            context
                .workers()
                .forEach(
                    30,
                    outer ->
                        context
                            .workers()
                            .forEach(
                                30,
                                inner -> {
                                  threads.add(Thread.currentThread());
                                  visited.add(30 * outer + inner);
                                })));
    run("r read", "p probe r {act: 'nest'}");
    assertThat(visited.stream().sorted()).isEqualTo(IntStream.range(0, 900).boxed().toList());
    assertThat(threads).hasSizeBetween(1, 2);
  }

  private static long seedOf(NodeOutcome node) {
    return node.result().orElseThrow().summary().report().orElseThrow().path("seed").asLong();
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(30, TimeUnit.SECONDS)).isTrue();
    } catch (InterruptedException interrupted) {
      throw new AssertionError(interrupted);
    }
  }
}
