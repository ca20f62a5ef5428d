package dev.opflow.prepare.balance;

import java.util.SplittableRandom;

/** Draws rows, with no more chance than is needed. */
final class Draw {
  private Draw() {}

  /** That many of the items, in their order: each equally often, and some at random once more. */
  static int[] evenly(int[] items, int count, SplittableRandom random) {
    int[] drawn = new int[count];
    int each = count / items.length;
    int extras = count % items.length;
    int next = 0;
    for (int index = 0; next < count; index++) {
      int extra = random.nextInt(items.length - index) < extras ? 1 : 0;
      extras -= extra;
      for (int copy = 0; copy < each + extra; copy++) {
        drawn[next++] = items[index];
      }
    }
    return drawn;
  }
}
