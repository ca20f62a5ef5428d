package dev.opflow.classic.neighbours;

import dev.opflow.api.Feedback;
import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.learning.encoding.ColumnEncoding;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Standardised;
import dev.opflow.learning.report.Figures;
import java.util.SplittableRandom;

/** The settings of k nearest neighbours, and its training. */
public record Neighbours(
    @Help("How many of the most similar training rows have a say")
        @Default("10")
        @Range(min = 1, max = 1_000)
        int neighbours,
    @Help("Whether nearer rows count for more") @Default("distance") Weighting weighting,
    @Help("Brings numbers to a common scale; turn it off where they share one unit")
        @Default("true")
        boolean scale) {

  /** What a model file can hold. */
  private static final long MAX_CELLS = 250_000_000;

  /** How much a neighbour counts, besides its row's weight. */
  public enum Weighting {
    @Label("All alike")
    UNIFORM,
    @Label("By 1 / distance")
    DISTANCE
  }

  /** The figures for scripts. */
  record Report(int rows, int neighbours) {}

  NeighbourModel fit(Sample sample, Fitting fitting) {
    int[] rows = sample.fitRows();
    Cells cells = scale ? sample.fitCells() : sample.fitCells().unscaled();
    if ((long) cells.rowCount() * Points.widthOf(cells) > MAX_CELLS) {
      throw new ProblemException(
          "This model keeps all its training rows, at most %s, and these are more. Use fewer rows or columns."
              .formatted(Wording.count(MAX_CELLS, "cell")));
    }
    int count = Math.min(neighbours, rows.length);
    if (count < neighbours) {
      fitting.notice(
          "There %s only %s, so every one of them is a neighbour."
              .formatted(count == 1 ? "is" : "are", Wording.count(count, "training row")));
    }
    Points points = Points.of(cells, fitting.workers());
    // Of equally near rows the first count, and a sorted file must not decide which those are.
    Shuffle.inPlace(rows, new SplittableRandom(fitting.seed()));
    points.arrange(rows, BoxTree.LEAF_ROWS, fitting.workers());
    fitting.show(
        Figures.of("Neighbourhood")
            .with("Rows kept", rows.length)
            .with("Neighbours", count)
            .view());
    showDistances(cells.encoding(), fitting);
    fitting.report(new Report(rows.length, count));
    return new NeighbourModel(
        cells.encoding(),
        BoxTree.of(points.take(rows), fitting.workers()),
        new Numbers(sample.targets()).take(rows).numbers(),
        new Numbers(sample.weights()).take(rows).numbers(),
        count,
        weighting,
        sample.target());
  }

  private static void showDistances(Encoding encoding, Feedback feedback) {
    Findings grid = new Findings("What counts as a distance of 1", "Column", "Difference");
    for (ColumnEncoding column : encoding.columns()) {
      if (column instanceof Standardised number) {
        grid.add(number.column(), number.factor() > 0 ? 1 / number.factor() : Double.NaN);
      } else {
        grid.add(column.column(), "≠ → √2");
      }
    }
    grid.show(feedback);
  }
}
