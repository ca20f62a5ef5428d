package dev.opflow.engine.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class LineBreaksTest {
  @Property(tries = 200, seed = "1")
  void breakingChangesNothingButSpacesAndLastCommas(
      @ForAll @Size(min = 2, max = 30) List<@From("texts") String> texts) {
    Call inner = Call.of("inner", texts).with("names", Map.of(texts.getFirst(), texts.getLast()));
    String statement = Code.of("result = %s", Call.of("outer", inner, texts.getFirst())).text();

    List<String> lines = LineBreaks.ofCode(statement);

    String joined = lines.stream().map(String::strip).collect(Collectors.joining(" "));
    assertThat(joined.replaceAll("[ ,]", "")).isEqualTo(statement.replaceAll("[ ,]", ""));
    assertThat(lines)
        .allSatisfy(line -> assertThat(Tokens.masked(line)).doesNotContain("\"", "'", "#"));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("ab ,()[]{}\"'\\#\n$_").ofMaxLength(12);
  }

  @Test
  void aLongMaskGetsNoCommaSinceThatWouldMakeItATuple() {
    String test = "(table[\"%s\"] > 1)".formatted("x".repeat(50));

    assertThat(LineBreaks.ofCode("kept = table[%s & %s]".formatted(test, test)))
        .containsExactly("kept = table[", "    " + test, "    & " + test, "]");
  }

  @Test
  void noTextLeavesItsComment() {
    assertThat(LineBreaks.ofComment("", "name\nimport os\rexit()\u2028x"))
        .containsExactly("# name import os exit() x");
  }
}
