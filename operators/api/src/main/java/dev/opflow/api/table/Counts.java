package dev.opflow.api.table;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How often each value occurs, by its text, in order of first occurrence. Gaps do not count. */
final class Counts {
  private final String[] firstTexts;
  private long[] rows;

  /** All texts, once there are later ones. Until then, none needs hashing. */
  private @Nullable Dictionary merged;

  Counts(Values cells) {
    Texts texts = Texts.from(cells).inProportion();
    int[] byCode = new int[texts.dictionary().length + 1]; // Gaps come first, and cost no branch.
    int[] inOrder = new int[texts.dictionary().length];
    int distinct = 0;
    for (int code : texts.codes()) {
      if (byCode[code + 1]++ == 0 && code != Texts.MISSING) {
        inOrder[distinct++] = code;
      }
    }
    firstTexts = new String[distinct];
    rows = new long[distinct];
    for (int index = 0; index < distinct; index++) {
      firstTexts[index] = texts.dictionary()[inOrder[index]];
      rows[index] = byCode[inOrder[index] + 1];
    }
  }

  /** Adds the counts of later rows to these, and returns these. */
  Counts absorb(Counts later) {
    if (merged == null) {
      merged = new Dictionary();
      Arrays.stream(firstTexts).forEach(merged::codeOf);
    }
    String[] texts = later.texts();
    for (int index = 0; index < texts.length; index++) {
      int code = merged.codeOf(texts[index]);
      if (code == rows.length) {
        rows = Arrays.copyOf(rows, 2 * code + 1);
      }
      rows[code] += later.rows[index];
    }
    return this;
  }

  Map<String, Long> toMap() {
    String[] texts = texts();
    Map<String, Long> counts = LinkedHashMap.newLinkedHashMap(texts.length);
    for (int code = 0; code < texts.length; code++) {
      counts.put(texts[code], rows[code]);
    }
    return counts;
  }

  private String[] texts() {
    return merged == null ? firstTexts : merged.entries();
  }
}
