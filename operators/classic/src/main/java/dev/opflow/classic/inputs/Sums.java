package dev.opflow.classic.inputs;

import dev.opflow.api.Workers;
import java.util.function.ObjIntConsumer;

/** Adds up over blocks in parallel, in an order that no number of threads changes. */
public final class Sums {
  private static final int MAX_GROUPS = 16;

  /** The most numbers that all groups' partial sums take, unless two groups need more. */
  private static final int MAX_NUMBERS = 8_000_000;

  /** Fewer blocks are done before another thread has woken. */
  private static final int MIN_BLOCKS_OF_A_GROUP = 2;

  private Sums() {}

  /** That many sums, to which each of the blocks, given by its index, has added. */
  public static double[] over(
      int blocks, int size, Workers workers, ObjIntConsumer<double[]> addBlock) {
    int groups =
        Math.clamp(
            blocks / MIN_BLOCKS_OF_A_GROUP,
            1,
            Math.clamp(MAX_NUMBERS / Math.max(1, size), 2, MAX_GROUPS));
    double[][] partial = new double[groups][];
    workers.forEach(
        groups,
        group -> {
          partial[group] = new double[size];
          int end = (group + 1) * blocks / groups;
          for (int block = group * blocks / groups; block < end; block++) {
            workers.checkCancelled();
            addBlock.accept(partial[group], block);
          }
        });
    double[] sums = partial[0];
    for (int group = 1; group < groups; group++) {
      for (int index = 0; index < size; index++) {
        sums[index] += partial[group][index];
      }
    }
    return sums;
  }

  /** Σ left × right, over the length of the left. */
  public static double ofProducts(double[] left, double[] right) {
    double sum = 0;
    for (int index = 0; index < left.length; index++) {
      sum += left[index] * right[index];
    }
    return sum;
  }
}
