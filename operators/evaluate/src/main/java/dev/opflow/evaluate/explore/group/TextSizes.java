package dev.opflow.evaluate.explore.group;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** How many rows each text of a column has, or what another column sums to in them. */
public final class TextSizes {
  private static final Comparator<Map.Entry<String, double[]>> SMALLEST_FIRST =
      Comparator.<Map.Entry<String, double[]>>comparingDouble(text -> Math.abs(text.getValue()[0]))
          .thenComparing(Map.Entry::getKey, Comparator.reverseOrder());

  private final Map<String, double[]> sizes = new HashMap<>();

  private TextSizes() {}

  /** Counts the column's values by their text or, given a weight, sums that. */
  public static TextSizes of(Table table, Column column, Optional<Column> weight) {
    TextSizes sizes = new TextSizes();
    for (Batch batch : table.batches()) {
      Texts texts = Texts.from(batch.values(column.name()));
      sizes.add(texts, weight.map(summed -> batch.numbers(summed.reference())).orElse(null));
    }
    return sizes;
  }

  private void add(Texts texts, double @Nullable [] weights) {
    int[] codes = texts.codes();
    double[][] byCode = new double[texts.dictionary().length][];
    for (int row = 0; row < codes.length; row++) {
      int code = codes[row];
      if (code == Texts.MISSING) {
        continue;
      }
      if (byCode[code] == null) {
        byCode[code] = sizes.computeIfAbsent(texts.dictionary()[code], _ -> new double[1]);
      }
      double weight = weights == null ? 1 : weights[row];
      byCode[code][0] += Double.isFinite(weight) ? weight : 0;
    }
  }

  /** The number of different texts. */
  public int count() {
    return sizes.size();
  }

  /** The size of a text that occurs. */
  public double sizeOf(String text) {
    return requireNonNull(sizes.get(text))[0];
  }

  /** Up to that many texts, from the largest down. Equal ones go by name. */
  public List<String> largest(int limit) {
    PriorityQueue<Map.Entry<String, double[]>> kept = new PriorityQueue<>(SMALLEST_FIRST);
    for (Map.Entry<String, double[]> text : sizes.entrySet()) {
      if (kept.size() < limit) {
        kept.add(text);
      } else if (SMALLEST_FIRST.compare(text, kept.element()) > 0) {
        kept.remove();
        kept.add(text);
      }
    }
    return kept.stream().sorted(SMALLEST_FIRST.reversed()).map(Map.Entry::getKey).toList();
  }
}
