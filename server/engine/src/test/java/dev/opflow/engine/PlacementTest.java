package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What a plan for a cluster says of the nodes that need one machine. */
class PlacementTest extends TinyFlows {
  private static final String HUGE = "read vast {rows: 1000000000000}";

  private final ClusterLink link =
      new ClusterLink(
          "unreached",
          _ -> {
            throw new AssertionError("Planning has connected.");
          },
          _ -> {});

  @Test
  void theyAreNamedOnlyForACluster() {
    String[] nodes = {"read read", "centre centre read", "sort whole centre"};

    assertThat(onCluster(nodes).driverNodes()).containsExactly("sort");
    assertThat(plan(nodes).driverNodes()).isEmpty();
  }

  @Test
  void aTableThatCannotFitIsRefusedBeforeAnythingRuns() {
    String[] nodes = {HUGE, "centre centre read", "sort whole centre"};
    RunOutcome outcome = engine.run(onCluster(nodes), RunListener.NONE);

    assertThat(outcome.status()).isEqualTo(RunOutcome.Status.INVALID);
    assertThat(outcome.problems())
        .singleElement()
        .asString()
        .startsWith("sort: ")
        .contains("whole table on one machine", "fewer rows or columns");
    assertThat(plan(nodes).problems()).isEmpty();
  }

  @Test
  void aNodeThatMayDropRowsLeavesTheDecisionToTheRun() {
    assertThat(onCluster(HUGE, "filter probe read", "sort whole filter").problems()).isEmpty();
  }

  @Test
  void aTableThatFitsIsAccepted() {
    assertThat(onCluster("read vast {rows: 1000}", "sort whole read").problems()).isEmpty();
  }

  private Plan onCluster(String... nodes) {
    return engine.plan(file(nodes).flow(), folder, Optional.of(link));
  }
}
