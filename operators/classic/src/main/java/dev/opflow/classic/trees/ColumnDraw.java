package dev.opflow.classic.trees;

import dev.opflow.api.table.Shuffle;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Draws columns without repeats, so that none is favoured, not even among equally good ones. */
final class ColumnDraw {
  private final int[] order;
  private final SplittableRandom random;

  ColumnDraw(int columns, SplittableRandom random) {
    this.random = random;
    order = new int[columns];
    Arrays.setAll(order, column -> column);
  }

  /** The next column, after that many have been drawn. At 0, a new draw begins. */
  int at(int drawn) {
    int place = drawn + Shuffle.below(order.length - drawn, random);
    int column = order[place];
    order[place] = order[drawn];
    order[drawn] = column;
    return column;
  }
}
