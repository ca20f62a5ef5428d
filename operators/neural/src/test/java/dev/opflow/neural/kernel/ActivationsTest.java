package dev.opflow.neural.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.neural.network.Activation;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ActivationsTest {
  private static final int COUNT = 4_096;

  @ParameterizedTest
  @EnumSource(Activation.class)
  void valuesFollowTheFormula(Activation activation) {
    float[] inputs = new float[COUNT];
    for (int at = 0; at < COUNT; at++) {
      inputs[at] = (float) Math.sinh((at - COUNT / 2.0) / 200);
    }
    float[] values = inputs.clone();

    activation.apply(values, new float[COUNT], 0, COUNT);

    for (int at = 0; at < COUNT; at++) {
      double expected = formula(activation, inputs[at]);
      assertThat((double) values[at]).isCloseTo(expected, within(1e-6 * (1 + Math.abs(expected))));
    }
  }

  @ParameterizedTest
  @EnumSource(Activation.class)
  void aNanIsNotHidden(Activation activation) {
    float[] values = new float[16];
    values[3] = Float.NaN;
    activation.apply(values, new float[16], 0, 16);
    assertThat(values[3]).isNaN();
  }

  @Test
  void dropoutTakesItsShareAndKeepsTheMean() {
    float[] values = new float[COUNT];
    Arrays.fill(values, 1);
    float[] slopes = values.clone();

    Activations.drop(values, slopes, 0, COUNT, 0.25f, 99);

    assertThat(values).containsOnly(0, 1 / 0.75f).containsExactly(slopes);
    assertThat(IntStream.range(0, COUNT).filter(at -> values[at] == 0).count())
        .isCloseTo(1_024, within(80L));
  }

  private static double formula(Activation activation, double x) {
    return switch (activation) {
      case RELU -> Math.max(0, x);
      case LEAKY_RELU -> x > 0 ? x : 0.01 * x;
      case TANH -> Math.tanh(x);
      case SIGMOID -> 1 / (1 + Math.exp(-x));
      case GELU -> x / 2 * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x * x * x)));
      case SELU -> 1.05070098 * (x > 0 ? x : 1.67326324 * Math.expm1(x));
    };
  }
}
