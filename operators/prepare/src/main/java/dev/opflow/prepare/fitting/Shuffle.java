package dev.opflow.prepare.fitting;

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
      int drawn = random.nextInt(last + 1);
      int item = items[drawn];
      items[drawn] = items[last];
      items[last] = item;
    }
  }
}
