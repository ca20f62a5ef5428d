package dev.opflow.evaluate.explore;

import dev.opflow.api.Workers;
import dev.opflow.api.conditions.Match;
import dev.opflow.api.selection.Selection;
import dev.opflow.api.selection.Subject;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Chart;
import dev.opflow.testkit.Tables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Tables for the tests of exploring, and the rows that a selection gives. */
public final class Samples {
  private Samples() {}

  /** The Palmer penguins, on which the expected figures were taken with pandas and SciPy. */
  public static Table penguins() {
    try {
      return Tables.of(
          Files.readString(Path.of("../../flows/data/penguins.csv")).replace("NA", ""));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A table with these columns, named a, b, c and so on, in batches of the engine's size. */
  public static Table of(Values... columns) {
    Map<String, Values> cells = new LinkedHashMap<>();
    for (Values values : columns) {
      cells.put(String.valueOf((char) ('a' + cells.size())), values);
    }
    return of(cells);
  }

  /** A table with these columns, in batches of the engine's size. */
  public static Table of(Map<String, Values> cells) {
    Batch all = Batch.of(cells.values().iterator().next().size(), cells);
    return Table.of(
        Schema.of(
            all.names().stream().map(name -> Column.of(name, all.values(name).type())).toList()),
        IntStream.iterate(0, start -> start < all.rowCount(), start -> start + Table.BATCH_ROWS)
            .mapToObj(start -> all.slice(start, Math.min(all.rowCount(), start + Table.BATCH_ROWS)))
            .toList(),
        Workers.SERIAL);
  }

  /** That many numbers, each made from its row. */
  public static Numbers numbers(int rows, IntToDoubleFunction cell) {
    return new Numbers(IntStream.range(0, rows).mapToDouble(cell).toArray());
  }

  /** That many texts, each made from its row. */
  public static Texts texts(int rows, IntFunction<String> cell) {
    return Texts.of(IntStream.range(0, rows).mapToObj(cell).toArray(String[]::new));
  }

  /** Positions along an axis. */
  public static Selection.Picked pick(Chart.Axis axis, double... positions) {
    return new Selection.Picked(axis.key().orElseThrow(), positions);
  }

  /** The rows that a filter with the selection's conditions would keep. */
  public static Batch selected(Table table, Subject subject, Selection.Picked... picks) {
    Batch rows = table.whole();
    boolean[] passes = Match.ALL.passing(new Selection(subject, List.of(picks)).conditions(), rows);
    return rows.where(row -> passes[row]);
  }
}
