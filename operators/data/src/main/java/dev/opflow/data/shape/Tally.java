package dev.opflow.data.shape;

import java.util.concurrent.atomic.AtomicLongArray;

/** Some counters, to which the batches of a table add in any order. */
public final class Tally {
  private final AtomicLongArray counts;

  /** That many counters at 0. */
  public Tally(int size) {
    counts = new AtomicLongArray(size);
  }

  /** Adds to one counter. */
  public void add(int counter, long amount) {
    counts.addAndGet(counter, amount);
  }

  /** Adds 1 to each of these counters. */
  public void count(int[] counters) {
    int[] amounts = new int[counts.length()];
    for (int counter : counters) {
      amounts[counter]++;
    }
    for (int counter = 0; counter < amounts.length; counter++) {
      add(counter, amounts[counter]);
    }
  }

  /** One counter's total. */
  public long get(int counter) {
    return counts.get(counter);
  }
}
