package dev.opflow.prepare.numbers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PolynomialTest implements OperatorContract {
  private static final Trial POLYNOMIAL = Trial.of(new Polynomial());

  @Override
  public List<Trial> examples(Path folder) {
    return Samples.variants(
        POLYNOMIAL.input(Samples.mixed()), "{}", "{degree: 3, productsOnly: true}");
  }

  @Test
  void givesScikitLearnsTermsInItsOrder() {
    assertThat(
            Tables.lines(
                POLYNOMIAL
                    .input(Tables.of("a, b, y:label", "2, 3, 1"))
                    .setting("degree", 3)
                    .run()
                    .table()))
        .containsExactly("a,b,y,a^2,a*b,b^2,a^3,a^2*b,a*b^2,b^3", "2,3,1,4,6,9,8,12,18,27");
  }

  @Test
  void productsOnlyLeavesOutPowersAndAGapSpreads() {
    assertThat(
            Tables.lines(
                POLYNOMIAL
                    .input(Tables.of("a, b, c", "2, 3, 5", "2, , 5"))
                    .settings("{degree: 4, productsOnly: true}")
                    .run()
                    .table()))
        .containsExactly("a,b,c,a*b,a*c,b*c,a*b*c", "2,3,5,6,10,15,30", "2,,5,,10,,");
  }

  @Test
  void tooManyTermsAreRefusedWhilePlanning() {
    String header =
        String.join(",", IntStream.range(0, 40).mapToObj(index -> "x" + index).toList());
    // C(41, 2) + C(42, 3) = 820 + 11,480.
    assertThat(
            POLYNOMIAL.input(Tables.of(header)).setting("degree", 3).plan().problems().getFirst())
        .hasMessageContaining("12,300 columns");
  }
}
