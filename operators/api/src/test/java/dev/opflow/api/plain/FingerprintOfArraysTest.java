package dev.opflow.api.plain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FingerprintOfArraysTest {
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
