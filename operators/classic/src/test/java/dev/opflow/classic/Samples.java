package dev.opflow.classic;

import static java.util.stream.Collectors.joining;

import dev.opflow.api.model.Task;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Tables made by formula, on which scikit-learn 1.9 gave the tests' expected values. */
public final class Samples {
  private static final int ROWS = 120;
  private static final int[] SHOP_EFFECTS = {0, 3, -2};

  /** Three rows to predict. */
  public static final Table NEW_ROWS =
      Tables.of("a, b, shop", "1.234, 567, p", "7.77, 81, q", "5.03, 402, r");

  private Samples() {}

  /**
   * Some of the columns a, b, shop, w (a weight), y, two and three (classes of y), each with an
   * optional role, as in {@code "a, b, y:label"}.
   */
  public static Table of(String header) {
    List<String> names = Stream.of(header.split(", ")).map(name -> name.split(":", -1)[0]).toList();
    return table(
        header,
        ROWS,
        row -> String.join(",", names.stream().map(name -> cell(name, row)).toList()));
  }

  /** A table with a line of comma-separated cells for each row. */
  public static Table table(String header, int rows, IntFunction<String> line) {
    return Tables.of(
        Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(line))
            .toArray(String[]::new));
  }

  /** Every type of column, with gaps, a constant, an empty column and weights. */
  public static Table awkward(Task task) {
    return table(
        "a, shop, flag, day, constant, nothing:number, w:weight, label:label",
        60,
        row ->
            String.join(
                ",",
                row % 9 == 0 ? "" : cell("a", row),
                row % 11 == 0 ? "" : cell("shop", row),
                String.valueOf(row % 4 == 0),
                LocalDate.of(2024, 1, 1).plusDays(row * 7L % 50).toString(),
                "5",
                "",
                String.valueOf(row % 5),
                cell(task == Task.CLASSES ? "three" : "y", row)));
  }

  /** Thousands of rows, so that work is shared among threads. */
  public static Table large(String label) {
    SplittableRandom random = new SplittableRandom(1);
    return table(
        "a, b, c, d, e, shop, " + label,
        9_000,
        _ -> {
          double[] x = random.doubles(5).toArray();
          int shop = random.nextInt(20);
          int y = (int) (x[0] + x[1] * x[2] + shop % 2 + random.nextDouble() / 2);
          return "%s,%s,%s,%s,%s,s%d,%d".formatted(x[0], x[1], x[2], x[3], x[4], shop, y);
        });
  }

  /**
   * Copies of 230 weighted rows, whose 240 numbers and one text make more inputs than that. The
   * last row repeats the features of the first.
   */
  public static Table wide(int copies) {
    int rows = 230;
    String names = IntStream.range(0, 240).mapToObj(index -> "x" + index + ", ").collect(joining());
    return table(
        names + "shop, w:weight, y:label",
        copies * rows,
        index -> {
          int row = index % rows;
          SplittableRandom random = new SplittableRandom(row % (rows - 1));
          String numbers =
              random.ints(240, 0, 100).mapToObj(number -> number + ",").collect(joining());
          return "%ss%d,%d,%d".formatted(numbers, random.nextInt(4), 1 + row % 3, row * row % 17);
        });
  }

  /** A column of what a trial's model makes of some rows. */
  public static double[] predicted(Trial trial, Table rows, String column) {
    return Tables.numbers(trial.run().model().score(rows), column);
  }

  /** The probabilities of the classes 0, 1 and 2 for the last of the new rows. */
  public static double[] lastProbabilities(Trial trial) {
    Table scored = trial.run().model().score(NEW_ROWS);
    return IntStream.range(0, 3)
        .mapToDouble(index -> Tables.numbers(scored, "probability_" + index)[2])
        .toArray();
  }

  /** The figures of a JSON array or object. */
  public static double[] figures(JsonNode json) {
    return json.valueStream().mapToDouble(JsonNode::asDouble).toArray();
  }

  private static String cell(String column, int row) {
    double a = row * 37 % 101 / 10.0;
    double b = row * 53 % 89 * 10.0;
    int shop = row * row % 7 % 3;
    double y = 2 * a - b / 100 + SHOP_EFFECTS[shop] + (row * 29 % 31 - 15) / 5.0 + 20;
    return switch (column) {
      case "a" -> String.valueOf(a);
      case "b" -> String.valueOf(b);
      case "shop" -> "pqr".substring(shop, shop + 1);
      case "w" -> String.valueOf(1 + row % 3);
      case "two" -> y > 25 ? "1" : "0";
      case "three" -> String.valueOf((y > 22 ? 1 : 0) + (y > 29 ? 1 : 0));
      default -> String.valueOf(y);
    };
  }
}
