package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NumberScannerTest {
  private static final String SIGNS = "00112345678999..-e/:";

  /** Java's own parser is the reference, for texts that are plainly numbers and for near misses. */
  @Property(tries = 200, seed = "1")
  void agreesWithJava(@ForAll long seed) {
    Random random = new Random(seed);
    CellScanner scanner = Reading.NUMBER_POINT.scanner(Leeway.NONE);
    for (int count = 0; count < 200; count++) {
      String text =
          random
              .ints(1 + random.nextInt(random.nextBoolean() ? 9 : 15), 0, SIGNS.length())
              .mapToObj(index -> SIGNS.substring(index, index + 1))
              .collect(joining());
      byte[] bytes = (text + ",12345678").getBytes(UTF_8);
      boolean fits = scanner.scan(bytes, 0, text.length(), false);
      if (text.matches("-?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)(e-?\\d{1,2})?")) {
        assertThat(fits).as(text).isTrue();
        assertThat(scanner.number).as(text).isEqualTo(Double.parseDouble(text));
      } else if (text.matches(".*[/:].*|-?0\\d.*|.*\\..*\\..*|[-.]+")) {
        assertThat(fits).as(text).isFalse();
      }
    }
  }
}
