package dev.opflow.prepare.fitting;

/** Finds the places of numbers among rising rungs, which may repeat. */
public record Ladder(double[] rungs) {
  /** The place of NaN. It is also the code of missing text, and the row of a missing cell. */
  public static final int NOWHERE = -1;

  /**
   * For each number, how many rungs are at or below it. All binary searches advance together, step
   * by step, so that the processor need not wait for one comparison before it starts the next.
   */
  public int[] atOrBelow(double[] numbers) {
    int[] places = new int[numbers.length];
    for (int length = rungs.length + 1; length > 1; length -= length / 2) {
      climb(numbers, places, length / 2);
    }
    for (int row = 0; row < places.length; row++) {
      if (Double.isNaN(numbers[row])) {
        places[row] = NOWHERE;
      }
    }
    return places;
  }

  private void climb(double[] numbers, int[] places, int stride) {
    for (int row = 0; row < places.length; row++) {
      places[row] += rungs[places[row] + stride - 1] <= numbers[row] ? stride : 0;
    }
  }
}
