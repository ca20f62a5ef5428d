package dev.opflow.engine.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FiguresTest {
  @ParameterizedTest
  @ValueSource(doubles = {1, 0.25, -0.0, 3.6980340804065013E-4, 1e-4, 1e-9, 1.5e7, 1e300})
  void aFigureIsPrintedAlikeBeforeAndAfterItIsStored(double figure) {
    Map<String, Double> fresh = Map.of("loss", figure);
    String stored = Json.pretty(Json.valueOrText(Json.write(fresh)));

    assertThat(Json.pretty(fresh)).isEqualTo(stored);
    assertThat(Json.pretty(Json.tree(fresh))).isEqualTo(stored);
  }
}
