package dev.opflow.evaluate.tuning;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Ladder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Cuts time into one period more than there are folds. Rows of the same moment stay together. */
final class TimeFolds {
  private TimeFolds() {}

  /** The fold of each row. The first period is fold −1, which is never held out. */
  static int[] cut(Batch rows, ColumnName column, int count) {
    double[] times = rows.numbers(column);
    double[] sorted = times.clone();
    Arrays.sort(sorted);
    double[] moments =
        IntStream.range(0, sorted.length)
            .filter(index -> index == 0 || sorted[index - 1] != sorted[index])
            .mapToDouble(index -> sorted[index])
            .toArray();
    if (moments.length <= count) {
      throw Folds.tooFew(
          count,
          "%s of \"%s\"".formatted(Wording.count(moments.length, "different value"), column));
    }
    double[] starts = new double[count];
    int moment = 0;
    for (int fold = 0; fold < count; fold++) {
      double ideal = sorted[(int) ((fold + 1L) * sorted.length / (count + 1))];
      // Every period before and after this one needs a moment of its own.
      moment =
          Math.clamp(
              Arrays.binarySearch(moments, ideal), moment + 1, moments.length - count + fold);
      starts[fold] = moments[moment];
    }
    return IntStream.of(new Ladder(starts).atOrBelow(times)).map(period -> period - 1).toArray();
  }
}
