package dev.opflow.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.testkit.Attempts;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.PretendCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever operators follow each other, a cluster gives the results and problems of one machine.
 */
class RandomFlowsTest {
  private static final int FLOWS = 20;
  private static final int NODES_TRIED = 30;

  private final Set<String> compared = new HashSet<>();

  @Test
  void aClusterAgreesWithOneMachine(@TempDir Path folder) throws IOException {
    try (Workbench bench = new Workbench(folder)) {
      Attempts.make(
          FLOWS,
          random -> {
            Path file = Files.createTempFile(folder, "awkward", ".csv");
            Files.writeString(file, AwkwardTable.draw(random));
            Plan plan = RandomFlow.draw(bench, file.getFileName().toString(), NODES_TRIED, random);

            RunOutcome local = bench.run(plan.stated());
            RunOutcome spread =
                bench.run(plan.stated(), new PretendCluster(random.nextInt(2, 7)).link());

            plan.graph().order().forEach(id -> assertAgree(plan, id, spread, local));
          });
    }
    assertThat(compared).as("the operators that gave a result").hasSizeGreaterThan(30);
  }

  private void assertAgree(Plan plan, String id, RunOutcome spread, RunOutcome local) {
    NodeOutcome actual = spread.node(id);
    NodeOutcome expected = local.node(id);
    try {
      expected.problems().forEach(problem -> Attempts.assertClear(problem.message(), id));
      assertThat(actual.problems()).isEqualTo(expected.problems());
      if (expected.result().isPresent()) {
        Outcome found = Outcome.of(actual.result().orElseThrow());
        Outcome wanted = Outcome.of(expected.result().get());
        found.assertCloseTo(wanted, Agreement.TOLERANCE);
        compared.add(plan.flow().node(id).operator());
      }
    } catch (AssertionError difference) {
      throw new AssertionError(
          "The last of %s differs: %s".formatted(pathTo(id, plan), difference.getMessage()),
          difference);
    }
  }

  private static List<String> pathTo(String id, Plan plan) {
    return plan.graph().orderUpTo(id).stream()
        .map(plan.flow()::node)
        .map(node -> node.operator() + node.settings())
        .toList();
  }
}
