package dev.opflow.data.files.cells;

import dev.opflow.api.table.TidyText;

/** Finds a cell between the spaces around it, without making a string of it. */
public final class Tidying {
  private Tidying() {}

  /** Where a range of bytes starts once ASCII spaces are left out. */
  public static int start(byte[] bytes, int start, int end) {
    int first = start;
    while (first < end && isSpace(bytes[first])) {
      first++;
    }
    return first;
  }

  /** Where a range of bytes ends once ASCII spaces are left out. */
  public static int end(byte[] bytes, int start, int end) {
    int last = end;
    while (last > start && isSpace(bytes[last - 1])) {
      last--;
    }
    return last;
  }

  private static boolean isSpace(byte letter) {
    return (letter & 0xFF) <= ' ' && TidyText.isPadding(letter);
  }
}
