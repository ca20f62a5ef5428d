package dev.opflow.data.keys;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;

/** Turns cells into what {@link Ordering} sorts by. */
public final class SortKeys {
  private SortKeys() {}

  /** Keys that rise with the cells, or else fall, and that put missing cells last either way. */
  public static long[] of(Values values, boolean descending, Workers workers) {
    long[] rising =
        values instanceof Texts texts
            ? ranks(texts, TextOrder.ranks(texts.dictionary(), workers))
            : Keys.of(values);
    long[] keys = new long[rising.length];
    for (int row = 0; row < keys.length; row++) {
      // Taking 1 off keeps the greatest key free for the missing cells.
      long key = descending ? ~rising[row] : rising[row] - 1;
      keys[row] = rising[row] == Keys.MISSING ? Long.MAX_VALUE : key;
    }
    return keys;
  }

  private static long[] ranks(Texts texts, int[] rankOfCode) {
    int[] codes = texts.codes();
    long[] ranks = new long[codes.length];
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] = codes[row] == Texts.MISSING ? Keys.MISSING : rankOfCode[codes[row]];
    }
    return ranks;
  }
}
