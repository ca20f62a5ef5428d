package dev.opflow.prepare;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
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

  /** A column x with these training cells, followed by these test cells. Commas separate them. */
  public static Table column(String training, String test) {
    Stream<String> rows =
        Stream.concat(
            Stream.of(training.split(",", -1)).map(cell -> cell + ",train"),
            Stream.of(test.split(",", -1)).map(cell -> cell + ",test"));
    return Tables.of(Stream.concat(Stream.of("x, part:part"), rows).toArray(String[]::new));
  }

  /** The numbers of a column in the test rows of a trial's table. */
  public static double[] testNumbers(Trial trial, String column) {
    return Tables.numbers(trial.run().table().part(Part.TEST), column);
  }

  /** What a model on the prepared table's features would make of raw rows, as lines of text. */
  public static List<String> replayed(Table prepared, Table raw) {
    List<Column> features = prepared.schema().features();
    Batch rows = new Replay(raw.schema(), features).apply(raw.whole());
    Schema schema =
        Schema.of(
            rows.names().stream().map(name -> Column.of(name, rows.values(name).type())).toList());
    return Tables.lines(Table.of(schema, List.of(rows), Workers.SERIAL));
  }

  /** The trial with each of these settings. */
  public static List<Trial> variants(Trial trial, String... settings) {
    return Stream.of(settings).map(trial::settings).toList();
  }
}
