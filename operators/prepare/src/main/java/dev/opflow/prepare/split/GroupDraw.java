package dev.opflow.prepare.split;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Distinct;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Draws whole groups of rows at random, and comes as near to the sizes as the groups allow. */
final class GroupDraw {
  private final int[] groupOfRow;
  private final int[] groupSizes;
  private final int[] partOfGroup;
  private final int[] wanted;
  private final int[] filled = new int[Parts.NAMES.size()];

  private GroupDraw(Values names, Sizes sizes) {
    Distinct groups = Distinct.of(names);
    groupOfRow = groups.codes();
    int count = groups.firstRows().length;
    for (int row = 0; row < groupOfRow.length; row++) {
      if (groupOfRow[row] == Texts.MISSING) {
        groupOfRow[row] = count++;
      }
    }
    groupSizes = new int[count];
    for (int group : groupOfRow) {
      groupSizes[group]++;
    }
    partOfGroup = new int[count];
    wanted = sizes.byCode();
  }

  static Parts draw(
      Batch rows,
      ColumnName column,
      Strata strata,
      Sizes sizes,
      SplittableRandom random,
      Feedback feedback) {
    Values names = rows.values(column);
    if (names.missingCount() > 0) {
      feedback.notice(
          "In %d of %d rows, \"%s\" is empty. Each of them counts as a group of its own."
              .formatted(names.missingCount(), names.size(), column));
    }
    GroupDraw draw = new GroupDraw(names, sizes);
    draw.deal(strata, random);
    draw.fillIfEmpty(Parts.TEST, column);
    draw.fillIfEmpty(Parts.VALIDATION, column);
    Parts parts = draw.parts();
    sizes.explainMisses(
        parts, "rows with the same \"%s\" stay together".formatted(column), feedback);
    return parts;
  }

  private Parts parts() {
    int[] codes = new int[groupOfRow.length];
    for (int row = 0; row < codes.length; row++) {
      codes[row] = partOfGroup[groupOfRow[row]];
    }
    return new Parts(codes);
  }

  /** Deals the groups out stratum by stratum. The first of each stratum trains. */
  private void deal(Strata strata, SplittableRandom random) {
    int[] stratumOfGroup =
        strata.sizes().length == 1 ? new int[groupSizes.length] : majorities(strata);
    int[] shuffled = Shuffle.ofRange(groupSizes.length, random);
    long[] keys = IntStream.of(shuffled).mapToLong(group -> stratumOfGroup[group]).toArray();
    int previousStratum = -1;
    for (int place : Ordering.of(keys.length, List.of(keys), Workers.SERIAL)) {
      int group = shuffled[place];
      int part =
          stratumOfGroup[group] == previousStratum
              ? furthestBehind(groupSizes[group])
              : Parts.TRAIN;
      partOfGroup[group] = part;
      filled[part] += groupSizes[group];
      previousStratum = stratumOfGroup[group];
    }
  }

  /** The part that lags most behind its share so far, among those with room for the group. */
  private int furthestBehind(int groupSize) {
    int best = Parts.TRAIN;
    for (int part = Parts.VALIDATION; part <= Parts.TEST; part++) {
      if (filled[part] + groupSize / 2.0 <= wanted[part] && lag(part) > lag(best)) {
        best = part;
      }
    }
    return best;
  }

  private long lag(int part) {
    long dealt = (long) filled[Parts.TRAIN] + filled[Parts.VALIDATION] + filled[Parts.TEST];
    return wanted[part] * dealt - (long) filled[part] * groupOfRow.length;
  }

  /** The stratum that most of each group's rows are in, by Boyer and Moore's vote. */
  private int[] majorities(Strata strata) {
    int[] leader = new int[groupSizes.length];
    int[] lead = new int[groupSizes.length];
    for (int row = 0; row < groupOfRow.length; row++) {
      int group = groupOfRow[row];
      if (lead[group] == 0) {
        leader[group] = strata.ofRow()[row];
      }
      lead[group] += leader[group] == strata.ofRow()[row] ? 1 : -1;
    }
    return leader;
  }

  /** A part that is wanted but got nothing takes the smallest training group. */
  private void fillIfEmpty(int part, ColumnName column) {
    if (wanted[part] == 0 || filled[part] > 0) {
      return;
    }
    List<Integer> training =
        IntStream.range(0, groupSizes.length)
            .filter(group -> partOfGroup[group] == Parts.TRAIN)
            .boxed()
            .toList();
    if (training.size() < 2) {
      throw new ProblemException(
          "group",
          "The column \"%s\" has too few different values (%d) to give each part one. Choose another column to keep together."
              .formatted(column, groupSizes.length));
    }
    partOfGroup[Collections.min(training, Comparator.comparingInt(group -> groupSizes[group]))] =
        part;
  }
}
