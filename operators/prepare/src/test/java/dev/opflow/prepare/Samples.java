package dev.opflow.prepare;

import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small tables for the tests of this module. */
public final class Samples {
  private Samples() {}

  /** A table with a line for each index below the count. */
  public static Table lines(String header, int count, IntFunction<String> line) {
    return Tables.of(
        Stream.concat(Stream.of(header), IntStream.range(0, count).mapToObj(line))
            .toArray(String[]::new));
  }

  /** Columns of several types with gaps, a label of two classes, and a split. */
  public static Table mixed() {
    return lines(
        "size, rooms, town, day, sold:label, part:part",
        40,
        row ->
            String.join(
                ",",
                row % 9 == 4 ? "" : Double.toString(20.5 + row * 37 % 101),
                row % 11 == 3 ? "" : Integer.toString(1 + row * 7 % 5),
                row % 13 == 6 ? "" : List.of("Ulm", "Bonn", "Kiel", "Ulm").get(row * 3 % 7 % 4),
                row == 7 ? "" : LocalDate.of(2024, 1, 1).plusDays(row * 5 % 17).toString(),
                row % 3 == 0 ? "yes" : "no",
                row % 5 == 4 ? "test" : "train"));
  }
}
