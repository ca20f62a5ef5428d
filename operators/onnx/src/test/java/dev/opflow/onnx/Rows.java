package dev.opflow.onnx;

import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded tables with every type of column, gaps, and few enough values to meet boundaries. */
final class Rows {
  private static final String HEADER =
      "size:number, count:integer, colour:text, member:boolean, day:date, seen:timestamp, y:label";
  private static final List<String> COLOURS = List.of("red", "Red", "green", "a.b", "蓝色");

  /** What the label is. */
  enum Label {
    TWO_CLASSES,
    THREE_CLASSES,
    NUMBER
  }

  private Rows() {}

  /** Sizes are multiples of 1/4 and counts are even, so trees cut at eighths and odd counts. */
  static Table training(long seed, Label label) {
    return table(seed, label, false);
  }

  /** Also the values between those of training, others far outside, and unseen categories. */
  static Table fresh(long seed) {
    return table(~seed, Label.NUMBER, true);
  }

  private static Table table(long seed, Label label, boolean isFresh) {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> lines = new ArrayList<>(List.of(HEADER));
    for (int row = 0; row < 150; row++) {
      double size = isFresh ? random.nextInt(-40, 100) / 8.0 : random.nextInt(-8, 32) / 4.0;
      int count = isFresh ? random.nextInt(-2, 16) : 2 * random.nextInt(6);
      int colour = random.nextInt(COLOURS.size());
      boolean member = random.nextBoolean();
      LocalDate day = LocalDate.ofEpochDay(random.nextInt(isFresh ? -40_000 : 19_000, 20_000));
      LocalDateTime seen =
          LocalDate.of(2024, 2, 27).atStartOfDay().plusSeconds(random.nextInt(500_000));
      double signal = size / 2 - count / 4.0 + colour + (member ? 1 : 0) + random.nextGaussian();
      Stream<Object> cells =
          Stream.of(
              isFresh && row % 50 == 0 ? Double.POSITIVE_INFINITY : size,
              count,
              isFresh && row % 7 == 0 ? "mauve" : COLOURS.get(colour),
              member,
              day,
              seen);
      lines.add(
          cells
                  .map(cell -> random.nextInt(10) == 0 ? "" : cell.toString())
                  .collect(Collectors.joining(","))
              + ","
              + labelOf(label, signal));
    }
    return Tables.of(lines.toArray(String[]::new));
  }

  private static Object labelOf(Label label, double signal) {
    return switch (label) {
      case TWO_CLASSES -> signal > 3 ? "yes" : "no";
      case THREE_CLASSES -> Math.clamp((long) signal / 2, 0, 2);
      case NUMBER -> Math.exp(signal / 4);
    };
  }
}
