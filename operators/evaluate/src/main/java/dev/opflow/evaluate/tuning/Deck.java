package dev.opflow.evaluate.tuning;

import dev.opflow.api.Feedback;
import dev.opflow.api.model.Division;
import dev.opflow.api.model.Signature;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Ladder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Rows in strata, shuffled within each: by class or, for numbers, by what the split is stratified
 * by.
 *
 * @param order the rows, stratum after stratum
 * @param classes the class of each stratum but the first, which has the rows without one
 */
record Deck(int[] stratumOfRow, int[] sizes, int[] order, List<String> classes) {
  private static final int RANGES = 10;

  static Deck of(
      Schema schema, Batch rows, Signature signature, Division division, SplittableRandom random) {
    if (signature.task() == Task.NUMBERS) {
      int[] strata =
          division
              .stratify()
              .map(rows::values)
              .map(Deck::strataOf)
              .orElse(new int[rows.rowCount()]);
      return shuffled(strata, List.of(), random);
    }
    // The label may only be computed further down the chain or, if a join brings it, not be here.
    Column label = signature.label();
    List<String> classes = new ArrayList<>();
    int[] strata =
        Replay.ifPossible(schema, List.of(label))
            .map(replay -> byText(replay.apply(rows).values(label.name()), classes))
            .orElse(new int[rows.rowCount()]);
    return shuffled(strata, classes, random);
  }

  /** Deals the rows out like cards, so that each fold gets its share of each stratum. */
  int[] deal(int count) {
    int[] folds = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      folds[order[place]] = place % count;
    }
    return folds;
  }

  /** How far into its stratum each row lies, from 0 up to 1. The first few of each all get 0. */
  double[] ranks(int first) {
    double[] ranks = new double[order.length];
    int[] seen = new int[sizes.length];
    for (int row : order) {
      int place = seen[stratumOfRow[row]]++;
      ranks[row] = place < first ? 0 : (double) place / sizes[stratumOfRow[row]];
    }
    return ranks;
  }

  void noteRareClasses(int count, Feedback feedback) {
    List<String> rare =
        IntStream.range(0, classes.size())
            .filter(index -> sizes[index + 1] < count)
            .mapToObj(classes::get)
            .toList();
    if (!rare.isEmpty()) {
      feedback.notice(
          "There are fewer rows than folds of the class %s, so some folds have none."
              .formatted(Wording.some(rare)));
    }
  }

  private static int[] strataOf(Values values) {
    if (values.type() == ColumnType.TEXT) {
      return byText(values, new ArrayList<>());
    }
    double[] numbers = values.numbers();
    double[] sorted = numbers.clone();
    Arrays.sort(sorted);
    Ladder ladder =
        new Ladder(
            IntStream.range(1, RANGES)
                .mapToDouble(edge -> sorted[(int) ((long) edge * sorted.length / RANGES)])
                .filter(Double::isFinite)
                .toArray());
    return IntStream.of(ladder.atOrBelow(numbers)).map(range -> range - Ladder.NOWHERE).toArray();
  }

  /** Numbers the texts from 1 as they occur, and adds them to the list. A gap gets 0. */
  private static int[] byText(Values values, List<String> texts) {
    int[] strata =
        Texts.from(values)
            .lookUp(
                text -> {
                  texts.add(text);
                  return texts.size();
                });
    Arrays.setAll(strata, row -> Math.max(0, strata[row]));
    return strata;
  }

  private static Deck shuffled(int[] strata, List<String> classes, SplittableRandom random) {
    int[] sizes = new int[IntStream.of(strata).max().orElse(0) + 1];
    for (int stratum : strata) {
      sizes[stratum]++;
    }
    int[] next = new int[sizes.length];
    for (int stratum = 1; stratum < sizes.length; stratum++) {
      next[stratum] = next[stratum - 1] + sizes[stratum - 1];
    }
    int[] order = new int[strata.length];
    for (int row : Shuffle.ofRange(strata.length, random)) {
      order[next[strata[row]]++] = row;
    }
    return new Deck(strata, sizes, order, classes);
  }
}
