package dev.opflow.prepare.split;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Shuffle;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Draws rows at random, to exact sizes. Every stratum keeps a row for training. */
final class RowDraw {
  private RowDraw() {}

  static Parts draw(Strata strata, Sizes sizes, SplittableRandom random) {
    int[] unseen = strata.sizes().clone();
    int[] spare = IntStream.of(unseen).map(size -> Math.max(0, size - 1)).toArray();
    if (IntStream.of(spare).sum() < sizes.test() + sizes.validation()) {
      throw new ProblemException(
          "stratify",
          "The column to stratify by has too many different values: once each has a training row, too few rows are left to set aside. Choose a column of classes, or none.");
    }
    int[] test = apportion(sizes.test(), strata.sizes(), spare, random);
    int[] validation = apportion(sizes.validation(), strata.sizes(), spare, random);
    int[] codes = new int[strata.ofRow().length];
    for (int row = 0; row < codes.length; row++) {
      // Each row takes one of its stratum's remaining places, all with the same chance.
      int stratum = strata.ofRow()[row];
      int place = Shuffle.below(unseen[stratum]--, random);
      int isTest = Shuffle.isBelow(place, test[stratum]);
      int isValidation = Shuffle.isBelow(place, test[stratum] + validation[stratum]) - isTest;
      test[stratum] -= isTest;
      validation[stratum] -= isValidation;
      codes[row] = isTest * Parts.TEST + isValidation * Parts.VALIDATION;
    }
    return new Parts(codes);
  }

  /**
   * Shares places out by size, the last by largest remainder, and takes them from the spare rows.
   */
  private static int[] apportion(int places, int[] sizes, int[] spare, SplittableRandom random) {
    int[] given = new int[sizes.length];
    int left = places;
    while (left > 0) {
      int[] open = IntStream.range(0, sizes.length).filter(stratum -> spare[stratum] > 0).toArray();
      long rows = IntStream.of(open).mapToLong(stratum -> sizes[stratum]).sum();
      long toShare = left;
      for (int stratum : open) {
        int whole = (int) Math.min(spare[stratum], toShare * sizes[stratum] / rows);
        given[stratum] += whole;
        spare[stratum] -= whole;
        left -= whole;
      }
      Shuffle.inPlace(open, random);
      List<Integer> next =
          IntStream.of(open)
              .filter(stratum -> spare[stratum] > 0)
              .boxed()
              .sorted(Comparator.comparingLong(stratum -> -(toShare * sizes[stratum] % rows)))
              .limit(left)
              .toList();
      for (int stratum : next) {
        given[stratum]++;
        spare[stratum]--;
        left--;
      }
    }
    return given;
  }
}
