package dev.opflow.evaluate;

import dev.opflow.api.table.Statistics;
import dev.opflow.api.view.Chart;
import dev.opflow.prepare.fitting.Ladder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Whether probabilities come true as often as they say. With two classes it looks at that of the
 * positive one, and with more at that of each row's predicted class.
 */
final class Calibration {
  private static final int MIN_GROUPS = 3;
  private static final int MAX_GROUPS = 10;
  private static final int ROWS_PER_GROUP = 20;

  private Calibration() {}

  /** A line for each of the answers, all of which have probabilities. */
  static Chart chart(Scope scope, Legend legend, List<ClassAnswers> answers) {
    return legend.chart(
        scope.title("Calibration"),
        "Predicted probability",
        "Share that came true",
        answers.stream().map(Calibration::curve).toList(),
        List.of(Curve.DIAGONAL.series("Perfect", Chart.Mark.GUIDE)));
  }

  private static Curve curve(ClassAnswers answers) {
    Probabilities probabilities = answers.probabilities().orElseThrow();
    double[] stated = new double[answers.rowCount()];
    Arrays.setAll(stated, row -> probabilities.of(claim(answers, row), row));
    int count = Math.clamp(stated.length / ROWS_PER_GROUP, MIN_GROUPS, MAX_GROUPS);
    int[] groups = new Ladder(edges(stated, count)).atOrBelow(stated);
    double[] sizes = new double[count];
    double[] sums = new double[count];
    double[] hits = new double[count];
    for (int row = 0; row < stated.length; row++) {
      if (groups[row] != Ladder.NOWHERE) {
        sizes[groups[row]]++;
        sums[groups[row]] += stated[row];
        hits[groups[row]] += answers.actual()[row] == claim(answers, row) ? 1 : 0;
      }
    }
    int[] filled = IntStream.range(0, count).filter(group -> sizes[group] > 0).toArray();
    return new Curve(
        IntStream.of(filled).mapToDouble(group -> sums[group] / sizes[group]).toArray(),
        IntStream.of(filled).mapToDouble(group -> hits[group] / sizes[group]).toArray());
  }

  private static int claim(ClassAnswers answers, int row) {
    return answers.positive() == ClassCounts.NO_CLASS
        ? answers.predicted()[row]
        : answers.positive();
  }

  /** Between groups of about the same size. A probability at a quantile joins the lower group. */
  private static double[] edges(double[] stated, int count) {
    double[] sorted = stated.clone();
    Arrays.sort(sorted);
    return IntStream.range(1, count)
        .mapToDouble(edge -> Math.nextUp(Statistics.quantile(sorted, (double) edge / count)))
        .toArray();
  }
}
