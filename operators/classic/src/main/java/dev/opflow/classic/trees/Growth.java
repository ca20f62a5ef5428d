package dev.opflow.classic.trees;

import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import java.util.Optional;

/** The settings that hold back a single tree, or each tree of a forest. */
public record Growth(
    @Help("The most questions from the root to a leaf; leave empty for no limit") @Range(min = 1)
        Optional<Integer> maxDepth,
    @Help("The fewest rows in a leaf; leave empty to go by the size of the table") @Range(min = 1)
        Optional<Integer> minLeafRows) {

  /** Keeps a tree to some tens of thousands of leaves, however many rows there are. */
  private static final int ROWS_FOR_EACH_LEAF_ROW = 50_000;

  int leafRows(int rows) {
    return minLeafRows.orElse(Math.ceilDiv(rows, ROWS_FOR_EACH_LEAF_ROW));
  }

  Cart.Limits limits(int rows, int columnsPerSplit) {
    return new Cart.Limits(maxDepth.orElse(Integer.MAX_VALUE), leafRows(rows), columnsPerSplit);
  }
}
