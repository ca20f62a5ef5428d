package dev.opflow.prepare.fitting;

/** Finds a number's place among rising rungs, which may repeat. */
public record Ladder(double[] rungs) {
  /** How many rungs are at or below the number. */
  public int atOrBelow(double number) {
    int start = 0;
    int length = rungs.length;
    while (length > 1) {
      int half = length >>> 1;
      start = rungs[start + half] <= number ? start + half : start;
      length -= half;
    }
    return length == 1 && rungs[start] <= number ? start + 1 : start;
  }
}
