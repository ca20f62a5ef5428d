package dev.opflow.data.keys;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.TextOrder;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.shape.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns cells into what {@link Ordering} sorts by. */
public final class SortKeys {
  private SortKeys() {}

  /** Keys that rise with the cells, or else fall, and that put missing cells last either way. */
  public static long[] of(Values values, boolean descending, Workers workers) {
    return of(List.of(values), descending, workers);
  }

  /** The keys of a column that is in pieces. */
  public static long[] of(List<Values> pieces, boolean descending, Workers workers) {
    long[] rising =
        pieces.getFirst() instanceof Texts
            ? ranks(pieces, workers)
            : Keys.of(Values.concat(pieces));
    long[] keys = new long[rising.length];
    for (int row = 0; row < keys.length; row++) {
      // Taking 1 off keeps the greatest key free for the missing cells.
      long key = descending ? ~rising[row] : rising[row] - 1;
      keys[row] = rising[row] == Keys.MISSING ? Long.MAX_VALUE : key;
    }
    return keys;
  }

  /** Ranks the texts of all dictionaries at once, which costs less than joining those first. */
  private static long[] ranks(List<Values> pieces, Workers workers) {
    List<Texts> columns = pieces.stream().map(Texts.class::cast).map(Cells::compact).toList();
    List<String> entries = new ArrayList<>();
    columns.forEach(texts -> entries.addAll(Arrays.asList(texts.dictionary())));
    int[] rankOfEntry = TextOrder.ranks(entries.toArray(String[]::new), workers);
    long[] ranks = new long[columns.stream().mapToInt(Texts::size).sum()];
    int row = 0;
    int firstEntry = 0;
    for (Texts texts : columns) {
      for (int code : texts.codes()) {
        ranks[row++] = code == Texts.MISSING ? Keys.MISSING : rankOfEntry[firstEntry + code];
      }
      firstEntry += texts.dictionary().length;
    }
    return ranks;
  }
}
