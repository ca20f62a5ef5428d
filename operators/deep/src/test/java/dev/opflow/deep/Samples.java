package dev.opflow.deep;

import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Generated tables whose label is known. */
final class Samples {
  private Samples() {}

  /** "warm" where exactly one of these holds: a is positive, the colour is red or a gap. */
  static Table classes(int rows) {
    return table(
        "a, colour, y:label",
        rows,
        random -> {
          double a = random.nextDouble(0.2, 2) * (random.nextBoolean() ? 1 : -1);
          String colour = List.of("red", "green", "blue", "").get(random.nextInt(4));
          boolean warm = (a > 0) != List.of("red", "").contains(colour);
          return "%s,%s,%s".formatted(a, colour, warm ? "warm" : "cold");
        });
  }

  /** y = 1000 + 50·a, plus noise that is even between −20 and 20. */
  static Table numbers(int rows) {
    return table(
        "a, y:label",
        rows,
        random -> {
          double a = random.nextDouble(-2, 2);
          return "%s,%s".formatted(a, 1000 + 50 * a + random.nextDouble(-20, 20));
        });
  }

  private static Table table(String header, int rows, Function<SplittableRandom, String> line) {
    SplittableRandom random = new SplittableRandom(rows);
    return Tables.of(
        header,
        Stream.generate(() -> line.apply(random)).limit(rows).collect(Collectors.joining("\n")));
  }
}
