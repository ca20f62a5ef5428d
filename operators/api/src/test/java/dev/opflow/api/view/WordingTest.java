package dev.opflow.api.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WordingTest {
  @Test
  void aLongNameIsCutBetweenLetters() {
    assertThat(Wording.some(List.of("😀".repeat(81), "b")))
        .isEqualTo("\"" + "😀".repeat(79) + "…\", \"b\"");
  }

  @Test
  void aCountAgreesWithItsNoun() {
    assertThat(Wording.count(1, "row")).isEqualTo("1 row");
    assertThat(Wording.count(1200, "row")).isEqualTo("1,200 rows");
  }

  @Test
  void aLongListOfNamesIsCutOff() {
    assertThat(Wording.some(List.of("a", "b", "c", "d", "e", "f", "g")))
        .isEqualTo("\"a\", \"b\", \"c\", \"d\", \"e\" and 2 more");
  }
}
