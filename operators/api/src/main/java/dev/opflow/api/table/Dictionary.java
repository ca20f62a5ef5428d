package dev.opflow.api.table;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives codes to texts in the order in which it meets them. */
final class Dictionary {
  private static final int FIRST_CAPACITY = 16;
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  /** Texts whose hashes collide more often go to a map, which stays quick even if all do. */
  private static final int MAX_PROBES = 24;

  private final Map<String, Integer> crowded = new HashMap<>();
  private String[] entries = new String[FIRST_CAPACITY];
  private int[] hashes = new int[FIRST_CAPACITY];

  /** An open hash table, at most half full, of a hash above a code plus 1. A free slot is 0. */
  private long[] slots = new long[2 * FIRST_CAPACITY];

  private int size;

  int codeOf(@Nullable String text) {
    if (text == null) {
      return Texts.MISSING;
    }
    int hash = text.hashCode();
    int code = putIfAbsent(text, hash, size);
    if (code == size) {
      entries[size] = text;
      hashes[size++] = hash;
      if (size == entries.length) {
        grow();
      }
    }
    return code;
  }

  String[] entries() {
    return Arrays.copyOf(entries, size);
  }

  private int putIfAbsent(String text, int hash, int newCode) {
    int mask = slots.length - 1;
    int home = (hash * GOLDEN_RATIO) >>> Integer.numberOfLeadingZeros(mask);
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      long slot = slots[(home + probe) & mask];
      if (slot == 0) {
        slots[(home + probe) & mask] = ((long) hash << Integer.SIZE) | (newCode + 1);
        return newCode;
      } else if ((int) (slot >> Integer.SIZE) == hash && text.equals(entries[(int) slot - 1])) {
        return (int) slot - 1;
      }
    }
    return crowded.computeIfAbsent(text, _ -> newCode);
  }

  private void grow() {
    entries = Arrays.copyOf(entries, 4 * size);
    hashes = Arrays.copyOf(hashes, entries.length);
    slots = new long[2 * entries.length];
    crowded.clear();
    for (int code = 0; code < size; code++) {
      putIfAbsent(entries[code], hashes[code], code);
    }
  }
}
