package dev.opflow.prepare.generate;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Texts;
import dev.opflow.api.view.Chart;
import java.util.List;
import java.util.stream.IntStream;

/** A scatter plot of the first generated rows, which are as random as any. */
final class Sketch {
  private static final int MAX_POINTS = 1_500;
  private static final int MAX_CLASSES = 12;

  private Sketch() {}

  /** Classes over the first two features, or else the label over the first. */
  static Chart of(Batch all) {
    Batch rows = all.slice(0, Math.min(MAX_POINTS, all.rowCount()));
    List<String> names = rows.names();
    String across = names.getFirst();
    if (!(rows.values(names.getLast()) instanceof Texts labels)) {
      return chart(
          across, names.getLast(), List.of(dots(names.getLast(), rows, across, names.getLast())));
    }
    // With one feature, each class gets a line of its own.
    String up = names.get(1);
    Batch placed =
        rows.with(
            names.getLast(),
            Longs.of(IntStream.of(labels.codes()).mapToLong(code -> code + 1L).toArray()));
    return chart(
        across,
        up,
        IntStream.range(0, Math.min(MAX_CLASSES, labels.dictionary().length))
            .mapToObj(
                code ->
                    dots(
                        labels.dictionary()[code],
                        placed.where(row -> labels.codes()[row] == code),
                        across,
                        up))
            .toList());
  }

  private static Chart chart(String across, String up, List<Chart.Series> series) {
    return new Chart(
        "The first rows", Chart.Axis.ofColumn(across), Chart.Axis.ofColumn(up), series);
  }

  private static Chart.Series dots(String name, Batch rows, String across, String up) {
    return new Chart.Series(
        name, Chart.Mark.DOT, rows.values(across).numbers(), rows.values(up).numbers());
  }
}
