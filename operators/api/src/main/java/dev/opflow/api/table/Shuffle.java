package dev.opflow.api.table;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Random orders, by Fisher and Yates. */
public final class Shuffle {
  private Shuffle() {}

  /** The numbers below the count, in a random order. */
  public static int[] ofRange(int count, SplittableRandom random) {
    int[] order = new int[count];
    Arrays.setAll(order, index -> index);
    inPlace(order, random);
    return order;
  }

  /** Puts the items in a random order. */
  public static void inPlace(int[] items, SplittableRandom random) {
    for (int last = items.length - 1; last > 0; last--) {
      int drawn = below(last + 1, random);
      int item = items[drawn];
      items[drawn] = items[last];
      items[last] = item;
    }
  }

  /**
   * A random number from 0 up to the bound, scaled from 64 bits, which is quicker than dividing.
   */
  public static int below(int bound, SplittableRandom random) {
    return (int) Math.unsignedMultiplyHigh(random.nextLong(), bound);
  }

  /**
   * 1 if a drawn number is below the limit, or else 0. A branch on chance would be mispredicted.
   */
  public static int isBelow(int drawn, int limit) {
    return (drawn - limit) >>> (Integer.SIZE - 1);
  }
}
