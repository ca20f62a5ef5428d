package dev.opflow.data.combine;

import dev.opflow.data.keys.Groups;
import java.util.Arrays;

/** Finds each group's median without sorting it. */
final class Medians {
  private static final int SORT_LIMIT = 24;

  /** After this many rounds the pivots have been bad ones, and sorting is the safer way. */
  private static final int MAX_ROUNDS = 64;

  private Medians() {}

  static double[] of(double[] numbers, Groups groups) {
    int[] ids = groups.ids();
    int[] starts = new int[groups.count()];
    int[] sizes = groups.sizes();
    for (int group = 1; group < starts.length; group++) {
      starts[group] = starts[group - 1] + sizes[group - 1];
    }
    int[] ends = starts.clone();
    double[] byGroup = new double[numbers.length];
    for (int row = 0; row < ids.length; row++) {
      if (!Double.isNaN(numbers[row])) {
        byGroup[ends[ids[row]]++] = numbers[row];
      }
    }
    double[] medians = new double[starts.length];
    Arrays.setAll(medians, group -> median(byGroup, starts[group], ends[group]));
    return medians;
  }

  private static double median(double[] numbers, int start, int end) {
    if (start == end) {
      return Double.NaN;
    }
    int middle = (start + end) >>> 1;
    select(numbers, start, end, middle);
    if ((end - start) % 2 == 1) {
      return numbers[middle];
    }
    double below = numbers[start];
    for (int place = start + 1; place < middle; place++) {
      below = Math.max(below, numbers[place]);
    }
    return below / 2 + numbers[middle] / 2;
  }

  /** Puts the number that belongs at a place there, with no greater one before it. */
  private static void select(double[] numbers, int from, int to, int place) {
    int start = from;
    int end = to;
    for (int round = 0; end - start > SORT_LIMIT && round < MAX_ROUNDS; round++) {
      double pivot = middleOf(numbers[start], numbers[(start + end) >>> 1], numbers[end - 1]);
      int smaller = moveToFront(numbers, start, end, pivot);
      if (place < smaller) {
        end = smaller;
      } else if (smaller > start) {
        start = smaller;
      } else {
        // The pivot is the least number, so its copies are set aside in order to get further.
        start =
            pivot == Double.POSITIVE_INFINITY
                ? end
                : moveToFront(numbers, start, end, Math.nextUp(pivot));
        if (place < start) {
          return;
        }
      }
    }
    Arrays.sort(numbers, start, end);
  }

  /** Moves the numbers below a limit to the front, with no branch, and says where they end. */
  private static int moveToFront(double[] numbers, int start, int end, double limit) {
    int front = start;
    for (int place = start; place < end; place++) {
      double number = numbers[place];
      numbers[place] = numbers[front];
      numbers[front] = number;
      front += number < limit ? 1 : 0;
    }
    return front;
  }

  private static double middleOf(double first, double second, double third) {
    return Math.max(Math.min(first, second), Math.min(Math.max(first, second), third));
  }
}
