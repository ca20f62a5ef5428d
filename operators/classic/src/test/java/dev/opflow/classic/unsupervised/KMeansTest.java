package dev.opflow.classic.unsupervised;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.model.Task;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Grid;
import dev.opflow.classic.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KMeansTest implements OperatorContract {
  private static final Trial K_MEANS = Trial.of(new KMeans());

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(K_MEANS.input(Samples.awkward(Task.CLASSES)).setting("addDistance", true));
  }

  @Test
  void findsScikitLearnsBestClustersWithTheLargestFirst() {
    Outcome outcome = K_MEANS.input(Samples.of("a, b, y")).setting("starts", 100).run();
    assertThat(outcome.report().get("inertia").asDouble()).isCloseTo(138.00639, within(1e-4));
    assertThat(outcome.table().counts(new ColumnName("cluster")))
        .isEqualTo(Map.of("C1", 55L, "C2", 34L, "C3", 31L));
  }

  @Test
  void centresAreWeightedMeansInTheUsersUnits() {
    Table rows = Tables.of("x, shop, w:weight", "100, a, 3", "104, b, 1", "200, b, 1", "210, b, 1");
    Outcome outcome = K_MEANS.input(rows).settings("{clusters: 2, scale: false}").run();
    assertThat(outcome.views(Grid.class).getFirst().rows())
        .containsExactly(List.of("x", "101", "205"), List.of("shop", "a (75%)", "b (100%)"));
  }

  @Test
  void testRowsJoinTheNearestCentreAndGetTheirDistance() {
    Table rows = Tables.of("x, part:part", "0, train", "2, train", "10, train", "8, test");
    Table clustered =
        K_MEANS
            .input(rows)
            .settings("{clusters: 2, scale: false, addDistance: true}")
            .run()
            .table();
    assertThat(Tables.texts(clustered, "cluster")).containsExactly("C1", "C1", "C2", "C2");
    assertThat(Tables.numbers(clustered, "cluster_distance"))
        .containsExactly(new double[] {1, 1, 0, 2}, within(1e-9));
  }

  @Test
  void tooFewDistinctRowsMakeFewerClusters() {
    Outcome outcome = K_MEANS.input(Tables.of("x", "0.1", "0.1", "0.7", "0.1")).run();
    assertThat(Tables.texts(outcome.table(), "cluster")).containsExactly("C1", "C1", "C2", "C1");
    assertThat(outcome.notices()).singleElement().asString().contains("only 2 clusters, not 3");
  }

  @Test
  void idsAreLeftOut() {
    Outcome outcome = K_MEANS.input(Samples.table("id, x", 30, row -> "n" + row + "," + row)).run();
    assertThat(outcome.notices()).singleElement().asString().contains("\"id\" is left out");
  }

  @Test
  void largeTablesGiveTheSameClustersOnAnyThreads() {
    Trial trial = K_MEANS.input(Samples.large("y")).settings("{clusters: 7, starts: 2}");
    assertThat(trial.threads(3).run().report()).isEqualTo(trial.run().report());
  }
}
