package dev.opflow.classic.unsupervised;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.model.Task;
import dev.opflow.api.table.Table;
import dev.opflow.classic.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PcaTest implements OperatorContract {
  private static final Trial PCA = Trial.of(new Pca());
  private static final Trial THREE_COLUMNS = PCA.input(Samples.of("a, b, y, shop"));

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        THREE_COLUMNS,
        PCA.input(Samples.awkward(Task.CLASSES))
            .settings("{columns: ['a', 'shop', 'day'], components: 2, keepColumns: true}"));
  }

  @Test
  void agreesWithScikitLearn() {
    Outcome outcome = THREE_COLUMNS.setting("components", 3).run();
    assertThat(Samples.figures(outcome.report().get("explainedVariance")))
        .containsExactly(new double[] {0.6314449, 0.34057102, 0.027984074}, within(1e-7));
    assertThat(Samples.figures(outcome.report().get("loadings").get(0)))
        .containsExactly(new double[] {0.65914705, -0.24465422, 0.7111044}, within(1e-7));
    assertThat(
            Stream.of("pc1", "pc2", "pc3")
                .mapToDouble(name -> Tables.numbers(outcome.table(), name)[1])
                .toArray())
        .containsExactly(new double[] {-0.23210898, 0.14604006, 0.49737436}, within(1e-7));
  }

  @Test
  void theComponentsThatKeepTheVarianceReplaceTheNumbers() {
    assertThat(THREE_COLUMNS.run().table().schema().names()).containsExactly("pc1", "pc2", "shop");
    Outcome unscaled = THREE_COLUMNS.setting("scale", false).run();
    assertThat(Samples.figures(unscaled.report().get("explainedVariance")))
        .containsExactly(new double[] {0.99921419}, within(1e-7));
  }

  @Test
  void aWeightCountsLikeCopiesOfTheRow() {
    Trial unscaled = PCA.settings("{scale: false, components: 1}");
    Table weighted = Tables.of("a, b, w:weight", "0, 1, 1", "4, 2, 1", "1, 5, 2");
    Table copied = Tables.of("a, b", "0, 1", "4, 2", "1, 5", "1, 5");
    assertThat(Tables.numbers(unscaled.input(weighted).run().table(), "pc1"))
        .containsExactly(
            Arrays.copyOf(Tables.numbers(unscaled.input(copied).run().table(), "pc1"), 3),
            within(1e-12));
  }

  @Test
  void fewerRowsThanInputsGiveTheComponentsThatTwoCopiesOfThemDo() {
    JsonNode once = PCA.input(Samples.wide(1)).run().report();
    JsonNode twice = PCA.input(Samples.wide(2)).run().report();
    assertThat(Samples.figures(once.get("explainedVariance")))
        .containsExactly(Samples.figures(twice.get("explainedVariance")), within(1e-12));
    for (int component : new int[] {0, 100}) {
      assertThat(Samples.figures(once.get("loadings").get(component)))
          .containsExactly(Samples.figures(twice.get("loadings").get(component)), within(1e-9));
    }
  }

  @Test
  void aWideTableReportsTheLoadingsOfItsFirstComponentsAndMakesAll() {
    SplittableRandom random = new SplittableRandom(1);
    String header = IntStream.range(0, 2_000).mapToObj(index -> "x" + index).collect(joining(","));
    Stream<String> rows =
        Stream.generate(
            () -> random.ints(2_000, 0, 100).mapToObj(String::valueOf).collect(joining(",")));
    Table wide = Tables.of(Stream.concat(Stream.of(header), rows.limit(80)).toArray(String[]::new));
    Outcome outcome = PCA.input(wide).setting("components", 60).run();
    assertThat(outcome.table().schema().names()).hasSize(60);
    assertThat(Samples.figures(outcome.report().get("explainedVariance"))).hasSize(60);
    assertThat(outcome.report().get("loadings").size()).isEqualTo(50);
    assertThat(Samples.figures(outcome.report().get("loadings").get(49))).hasSize(2_000);
  }

  @Test
  void componentsBeyondWhatFewRowsCanShowAreZero() {
    Table rows = Tables.of("a, b, c", "0, 0, 0", "2, 4, 4");
    Table scores = PCA.input(rows).settings("{scale: false, components: 3}").run().table();
    assertThat(Tables.numbers(scores, "pc1")).containsExactly(new double[] {-3, 3}, within(1e-12));
    assertThat(Tables.numbers(scores, "pc2")).containsOnly(new double[] {0}, within(0.0));
    assertThat(Tables.numbers(scores, "pc3")).containsOnly(new double[] {0}, within(0.0));
  }

  @Test
  void noColumnOfTheUsersIsOverwritten() {
    Table rows = Tables.of("pc1, b", "1, 2", "3, 7");
    Table kept = PCA.input(rows).settings("{components: 1, keepColumns: true}").run().table();
    assertThat(kept.schema().names()).containsExactly("pc1", "b", "pc1_1");
    assertThat(Tables.numbers(kept, "pc1")).containsExactly(1, 3);
  }

  @Test
  void whatCannotBeDoneIsNamed() {
    assertThat(THREE_COLUMNS.setting("components", 4).plan().problems())
        .singleElement()
        .asString()
        .contains("at most 3 components, not 4");
    assertThatThrownBy(PCA.input(Tables.of("a", "1", "1"))::run).hasMessageContaining("varies");
    assertThatThrownBy(PCA.input(Samples.of("a, y:label")).settings("{columns: ['y']}")::run)
        .hasMessageContaining("\"y\" is the label");
  }
}
