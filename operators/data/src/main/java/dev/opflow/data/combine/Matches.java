package dev.opflow.data.combine;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.data.keys.Gather;
import dev.opflow.data.keys.Groups;
import dev.opflow.data.shape.Capacity;
import dev.opflow.data.shape.Cells;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which rows of two tables have the same key. */
final class Matches {
  private final List<JoinKey> keys;
  private final List<Values> keyCells;
  private final int leftCount;

  /** The groups of the left rows followed by the right ones. */
  private final Groups groups;

  /** The right rows by group, where each group's start. A group with a missing key has none. */
  private final int[] rightRows;

  private final int[] starts;

  /** The number of right rows with each row's key. */
  private final int[] matchCounts;

  /** The rows of each table that stand side by side; -1 where one table has none. */
  record Pairs(int[] leftRows, int[] rightRows) {
    /** How many pairs have a left row before that one, where all have one. */
    int countBefore(int leftRow) {
      int found = Gather.countBelow(leftRows, leftRow);
      while (found > 0 && leftRows[found - 1] == leftRow) {
        found--;
      }
      return found;
    }
  }

  /**
   * Some rows, with the key of the first.
   *
   * @param example empty if there are none
   */
  record Share(long rows, String example) {
    Share then(Share later) {
      return new Share(rows + later.rows, rows > 0 ? example : later.example);
    }
  }

  /** What became of the rows. The repeated ones are left rows with several matches. */
  record Counts(long matched, Share loneLeft, Share loneRight, Share repeated) {
    Counts then(Counts later) {
      return new Counts(
          matched + later.matched,
          loneLeft.then(later.loneLeft),
          loneRight.then(later.loneRight),
          repeated.then(later.repeated));
    }

    /** For some of the left rows, since a right row may have its match among the others. */
    Counts ofLeftRows() {
      return new Counts(matched, loneLeft, new Share(0, ""), repeated);
    }
  }

  Matches(Table left, Table right, List<JoinKey> keys, Workers workers) {
    this.keys = keys;
    leftCount = Math.toIntExact(left.rowCount());
    keyCells = workers.map(keys, key -> key.cells(left, right));
    Groups found = Groups.one(keyCells.getFirst().size());
    for (Values cells : keyCells) {
      workers.checkCancelled();
      found = found.splitBy(cells);
    }
    groups = found;
    starts = new int[groups.count() + 1];
    rightRows = indexRightRows();
    int[] ids = groups.ids();
    matchCounts = new int[ids.length];
    for (int row = 0; row < ids.length; row++) {
      matchCounts[row] = starts[ids[row] + 1] - starts[ids[row]];
    }
  }

  /** Left rows in their order, each with its matches in theirs, and then any lone right rows. */
  Pairs pairs(Join.Kind kind, int columnCount) {
    return pairs(kind, columnCount, Integer.MAX_VALUE);
  }

  /** The same, with at most that many matches for each left row. */
  Pairs pairs(Join.Kind kind, int columnCount, int most) {
    int least = kind.keepsLoneLeftRows() ? 1 : 0;
    int[] loneRight = kind.keepsLoneRightRows() ? loneRightRows().toArray() : new int[0];
    long total = loneRight.length;
    for (int row = 0; row < leftCount; row++) {
      total += Math.max(least, Math.min(most, matchCounts[row]));
    }
    int size =
        Capacity.require(
            total,
            columnCount,
            "Both tables repeat their keys: add a key column, or remove duplicates first.");
    Pairs pairs = new Pairs(new int[size], new int[size]);
    int next = 0;
    int[] ids = groups.ids();
    for (int row = 0; next < size - loneRight.length; row++) {
      // A first pair is always written, and overwritten if the row is left out: a branch on whether
      // it has a match would be a coin toss. Without one, the mask makes its right row -1.
      int count = Math.min(most, matchCounts[row]);
      int start = starts[ids[row]];
      pairs.leftRows[next] = row;
      pairs.rightRows[next] = rightRows[start] | ((count - 1) >> 31);
      for (int match = 1; match < count; match++) {
        pairs.leftRows[next + match] = row;
        pairs.rightRows[next + match] = rightRows[start + match];
      }
      next += Math.max(least, count);
    }
    for (int row : loneRight) {
      pairs.leftRows[next] = -1;
      pairs.rightRows[next++] = row;
    }
    return pairs;
  }

  /** Marks the left rows that have a match, or else those that have none. */
  boolean[] leftRows(boolean matched) {
    boolean[] marks = new boolean[leftCount];
    for (int row = 0; row < leftCount; row++) {
      marks[row] = (matchCounts[row] > 0) == matched;
    }
    return marks;
  }

  /** The right rows that have no match, in their order. */
  IntStream loneRightRows() {
    // Groups are numbered as they occur, so those that have a left row come first.
    int leftGroups = Gather.countBelow(groups.firstRows(), leftCount);
    return IntStream.range(leftCount, matchCounts.length)
        .filter(row -> groups.ids()[row] >= leftGroups || matchCounts[row] == 0)
        .map(row -> row - leftCount);
  }

  Counts counts() {
    long lone = 0;
    long repeated = 0;
    for (int row = 0; row < leftCount; row++) {
      int count = matchCounts[row];
      lone += 1 - Math.min(1, count);
      repeated += count > 1 ? 1 : 0;
    }
    return new Counts(
        leftCount - lone,
        share(lone, IntStream.range(0, leftCount).filter(row -> matchCounts[row] == 0)),
        share(loneRightRows().count(), loneRightRows().map(row -> leftCount + row)),
        share(repeated, IntStream.range(0, leftCount).filter(row -> matchCounts[row] > 1)));
  }

  private int[] indexRightRows() {
    int[] ids = groups.ids();
    int[] keyed = IntStream.range(leftCount, ids.length).filter(this::hasWholeKey).toArray();
    for (int row : keyed) {
      starts[ids[row]]++;
    }
    for (int group = 1; group < starts.length; group++) {
      starts[group] += starts[group - 1];
    }
    // Filling each group from its end leaves its entry at its start. An empty last group starts at
    // a spare cell.
    int[] byGroup = new int[keyed.length + 1];
    for (int index = keyed.length - 1; index >= 0; index--) {
      byGroup[--starts[ids[keyed[index]]]] = keyed[index] - leftCount;
    }
    return byGroup;
  }

  private boolean hasWholeKey(int row) {
    for (Values cells : keyCells) {
      if (cells.isMissing(row)) {
        return false;
      }
    }
    return true;
  }

  private Share share(long count, IntStream rows) {
    return new Share(count, count == 0 ? "" : describeKey(rows.findFirst().orElseThrow()));
  }

  private String describeKey(int row) {
    return IntStream.range(0, keys.size())
        .mapToObj(
            index ->
                Cells.describe(
                    (row < leftCount ? keys.get(index).left() : keys.get(index).right()).name(),
                    keyCells.get(index),
                    row))
        .collect(Collectors.joining(" and "));
  }
}
