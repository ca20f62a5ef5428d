package dev.opflow.api.plain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FingerprintOfArraysTest {
  /** Saved models know their steps by fingerprint, so these digits are part of the file format. */
  @Test
  void textsAndMapsHashAsSavedModelsHaveThem() {
    Map<String, Integer> codes = new HashMap<>();
    IntStream.range(0, 300).forEach(code -> codes.put("é".repeat(code % 7) + code, code));
    assertThat(
            Fingerprint.of("a", new int[] {1, 2, 3}, codes, "b".repeat(2_000), new double[] {0.5}))
        .isEqualTo("90e2f32e009294075433f887a99298cb");
  }

  @Test
  void everyItemOfALongArrayCounts() {
    int length = 601;
    assertThat(
            IntStream.range(0, length)
                .mapToObj(
                    place -> {
                      int[] items = new int[length];
                      items[place] = 1;
                      return Fingerprint.of(items, 0.5);
                    }))
        .doesNotHaveDuplicates();
  }

  @Test
  void everyNotANumberIsTheSame() {
    double negative = Double.longBitsToDouble(0xFFF8_0000_0000_0000L);
    assertThat(Fingerprint.of(new double[] {negative}))
        .isEqualTo(Fingerprint.of(new double[] {Double.NaN}));
  }
}
