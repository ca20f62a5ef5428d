package dev.opflow.api.python;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CodeTest {
  @Test
  void aTextStaysOneLiteralWhateverItHolds() {
    assertThat(Code.of("table[%s]", "a\"]; import os #'\\").text())
        .isEqualTo("table[\"a\\\"]; import os #'\\\\\"]");
    assertThat(Code.literal("say \"%s\" 宽").text()).isEqualTo("'say \"%s\" 宽'");
    assertThat(Code.literal("a\rb\u202Ec\0").text()).isEqualTo("\"a\\u000db\\u202ec\\u0000\"");
  }

  @Test
  void onlyALongTextIsCutAtItsLines() {
    String line = "x".repeat(40);

    assertThat(Code.literal("two\nlines").text()).isEqualTo("\"two\\nlines\"");
    assertThat(Code.literal(line + "\n" + line + "\n").text())
        .isEqualTo("\"%s\\n\" \"%s\\n\"", line, line);
  }

  @Test
  void aFractionKeepsItsPointSinceScikitLearnTellsOneFromAll() {
    assertThat(Code.literal(List.of(1, 1.0, 1e-8, Double.NEGATIVE_INFINITY, Double.NaN)).text())
        .isEqualTo("[1, 1.0, 1e-8, -np.inf, np.nan]");
  }

  @Test
  void aCallLeavesUsualValuesUnsaid() {
    Call call = Call.of("Ridge", "x").with("alpha", 1.0, 1.0).with("tol", Optional.empty(), 0.1);

    assertThat(call.code().text()).isEqualTo("Ridge(\"x\", tol=None)");
    assertThat(call.keywords()).containsKey("alpha");
  }
}
