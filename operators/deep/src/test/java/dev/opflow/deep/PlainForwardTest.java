package dev.opflow.deep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.deep.parts.Nonlinearity;
import dev.opflow.learning.encoding.EncodedRows;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Deeplearning4j is the oracle. */
class PlainForwardTest {
  private static final int TEXTS = 18;

  @ParameterizedTest
  @EnumSource(Nonlinearity.class)
  void everyLayerAnswersAsInDeeplearning4j(Nonlinearity function) {
    String name = function.toString().replace(' ', '-');
    assertAgrees(
        """
        {layers: ['gaussian-noise', {kind: 'dense', units: 7, activation: '%1$s'}, 'batch-norm',
                  {kind: 'activation', function: '%1$s'}, 'dropout', {kind: 'dense', units: 5}]}"""
            .formatted(name),
        Samples.classes(40),
        Tables.of("a, colour", "1, red", "-30, blue", "30, mauve", ",", "0.1, green"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{layers: []}", "{categories: 'one-hot'}"})
  void manyTextsAndNoNumberEnterAsInDeeplearning4j(String settings) {
    SplittableRandom random = new SplittableRandom(1);
    String header =
        IntStream.range(0, TEXTS).mapToObj(column -> "t" + column).collect(Collectors.joining(","));
    String[] lines = new String[60];
    Arrays.setAll(
        lines,
        row ->
            IntStream.range(0, TEXTS)
                .mapToObj(column -> "c" + random.nextInt(2 + column % 5))
                .collect(Collectors.joining(",", "", row % 2 == 0 ? ",yes" : ",no")));
    Table rows = Tables.of(header + ",y:label", String.join("\n", lines));

    assertAgrees(settings, rows, rows);
  }

  private static void assertAgrees(String settings, Table training, Table rows) {
    DeepNetwork network =
        (DeepNetwork)
            Trial.of(new DeepClassifier())
                .settings(settings)
                .settings("{maxIterations: 2}")
                .input(training)
                .run()
                .model()
                .predictor();
    Blueprint blueprint = network.blueprint();
    EncodedRows encoded = blueprint.inlets().encoding().encode(rows.whole());
    int[] all = IntStream.range(0, encoded.rowCount()).toArray();

    double[][] plain = new PlainForward(blueprint, network.parameters()).outputs(encoded, all);
    double[][] oracle = new GraphForward(blueprint, network.parameters()).outputs(encoded, all);

    assertThat(PlainForward.knows(blueprint)).isTrue();
    for (int row : all) {
      assertThat(plain[row]).containsExactly(oracle[row], within(1e-6));
    }
  }
}
