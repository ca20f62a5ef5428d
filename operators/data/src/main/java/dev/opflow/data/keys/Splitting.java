package dev.opflow.data.keys;

import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Splits groups by one more column, in one pass over the rows. */
final class Splitting {
  private static final int SMALL_TABLE = 1 << 10;

  /** With this many, a slot for every pair takes no more room than a hash table would. */
  private static final int SLOTS_PER_ROW = 8;

  private final Groups old;
  private final int[] ids;
  private int[] firstRows = new int[SMALL_TABLE];
  private int count;

  Splitting(Groups old) {
    this.old = old;
    this.ids = new int[old.ids().length];
  }

  Groups by(Values values) {
    long slots = Math.min((long) SLOTS_PER_ROW * ids.length + SMALL_TABLE, 1 << 30) / old.count();
    if (values instanceof Texts(int[] codes, String[] dictionary) && dictionary.length < slots) {
      byPosition(row -> codes[row] + 1, dictionary.length + 1);
      return new Groups(ids, Arrays.copyOf(firstRows, count));
    }
    long[] keys = Keys.of(values);
    long least = Long.MAX_VALUE;
    long greatest = Keys.MISSING;
    for (long key : keys) {
      least = Math.min(least, key - 1); // The key of a missing cell wraps round to the greatest.
      greatest = Math.max(greatest, key);
    }
    if (greatest == Keys.MISSING) {
      return old;
    }
    if (Long.compareUnsigned(greatest - least, slots) < 0) {
      long belowLeast = least;
      byPosition(
          row -> keys[row] == Keys.MISSING ? 0 : (int) (keys[row] - belowLeast),
          (int) (greatest - least) + 1);
    } else {
      byHash(keys);
    }
    return new Groups(ids, Arrays.copyOf(firstRows, count));
  }

  /** Where keys lie close together, each pair of old group and key has a slot of its own. */
  private void byPosition(IntUnaryOperator position, int range) {
    int[] oldIds = old.ids();
    int[] idPlusOne = new int[old.count() * range];
    for (int row = 0; row < ids.length; row++) {
      int slot = oldIds[row] * range + position.applyAsInt(row);
      if (idPlusOne[slot] == 0) {
        idPlusOne[slot] = open(row) + 1;
      }
      ids[row] = idPlusOne[slot] - 1;
    }
  }

  /** A row that agrees with the first of its old group needs no look-up, and most soon do. */
  private void byHash(long[] keys) {
    int[] oldIds = old.ids();
    int[] oldFirstRows = old.firstRows();
    PairTable others = new PairTable();
    for (int row = 0; row < ids.length; row++) {
      int first = oldFirstRows[oldIds[row]];
      if (first == row) {
        ids[row] = open(row);
      } else if (keys[first] == keys[row]) {
        ids[row] = ids[first];
      } else {
        int id = others.putIfAbsent(oldIds[row], keys[row], count);
        ids[row] = id == count ? open(row) : id;
      }
    }
  }

  private int open(int row) {
    if (count == firstRows.length) {
      firstRows = Arrays.copyOf(firstRows, Math.min(ids.length, 4 * count));
    }
    firstRows[count] = row;
    return count++;
  }
}
