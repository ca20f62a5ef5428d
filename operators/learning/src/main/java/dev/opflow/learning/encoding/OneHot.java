package dev.opflow.learning.encoding;

import dev.opflow.api.table.Census;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A text as one input for each category, of which its own is 1. Any other text gives only zeros.
 * The condensed cell is the category's index, or {@link #UNKNOWN}.
 *
 * @param categories sorted
 * @param flagsGaps whether a gap is a further category, after the others
 */
public record OneHot(String column, List<String> categories, boolean flagsGaps)
    implements ColumnEncoding {
  /** The condensed form of a text that is none of the categories. */
  public static final int UNKNOWN = -1;

  /** The most categories that a column gets. Rarer ones count as unknown. */
  public static final int MAX_CATEGORIES = 1_000;

  static OneHot fit(String column, Census census, long rows) {
    List<String> commonest = census.commonest(MAX_CATEGORIES).keySet().stream().sorted().toList();
    return new OneHot(column, commonest, census.filled() < rows);
  }

  @Override
  public List<String> inputNames() {
    return Stream.concat(categories.stream(), Stream.of("?"))
        .limit(width())
        .map(category -> column + " = " + category)
        .toList();
  }

  @Override
  public int width() {
    return categories.size() + (flagsGaps ? 1 : 0);
  }

  @Override
  public void condense(Values values, float[] condensed, int offset, int stride) {
    Texts texts = Texts.from(values);
    int[] indexes =
        texts.lookUp(text -> Math.max(UNKNOWN, Collections.binarySearch(categories, text)));
    for (int row = 0; row < indexes.length; row++) {
      condensed[offset + row * stride] = texts.isMissing(row) ? Float.NaN : (float) indexes[row];
    }
  }

  @Override
  public void expand(float condensed, float[] inputs, int offset) {
    if (condensed >= 0) {
      inputs[offset + (int) condensed] = 1;
    } else if (flagsGaps && Float.isNaN(condensed)) {
      inputs[offset + categories.size()] = 1;
    }
  }
}
