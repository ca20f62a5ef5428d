package dev.opflow.web.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.Tables;
import dev.opflow.web.protocol.Answer;
import dev.opflow.web.protocol.Request;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ColumnProfilesTest {
  @Test
  void countsTheValuesOfCodesThatAreFarApart() {
    assertThat(profile(row -> 1000 * (row % 3)).distinct()).contains(3);
    assertThat(profile(row -> row % 21).distinct()).isEmpty();
  }

  @Test
  void knowsRowNumbersInAnyOrder() {
    assertThat(profile(row -> 500 + row * 37 % 100).serial()).isTrue();
  }

  @Test
  void doesNotTakeAmountsForRowNumbers() {
    assertThat(profile(row -> row % 99).serial()).isFalse();
    assertThat(profile(row -> row * row).serial()).isFalse();
  }

  private static Answer.Profile profile(IntUnaryOperator valueOfRow) {
    Stream<String> cells = IntStream.range(0, 100).map(valueOfRow).mapToObj(Integer::toString);
    String[] lines = Stream.concat(Stream.of("x"), cells).toArray(String[]::new);
    return ColumnProfiles.of(Tables.of(lines), new Request.Span(0, 1)).columns().getFirst();
  }
}
