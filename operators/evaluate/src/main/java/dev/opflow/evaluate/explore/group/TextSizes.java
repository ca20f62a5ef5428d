package dev.opflow.evaluate.explore.group;

import static java.util.Objects.requireNonNull;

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
    return table.fold(
        batch -> {
          TextSizes sizes = new TextSizes();
          Texts texts = Texts.from(batch.values(column.name()));
          sizes.add(texts, weight.map(summed -> batch.numbers(summed.reference())).orElse(null));
          return sizes;
        },
        TextSizes::absorb);
  }

  private TextSizes absorb(TextSizes other) {
    other.sizes.forEach(
        (text, size) -> sizes.merge(text, size, (own, more) -> new double[] {own[0] + more[0]}));
    return this;
  }

  private void add(Texts texts, double @Nullable [] weights) {
    // The empty cells, whose code is -1, are gathered in the first place.
    int[] codes = texts.codes();
    int[] counts = new int[texts.dictionary().length + 1];
    for (int code : codes) {
      counts[code + 1]++;
    }
    double[] sums = new double[weights == null ? 0 : counts.length];
    for (int row = 0; weights != null && row < codes.length; row++) {
      sums[codes[row] + 1] += Double.isFinite(weights[row]) ? weights[row] : 0;
    }
    for (int place = 1; place < counts.length; place++) {
      if (counts[place] > 0) {
        double[] size = sizes.computeIfAbsent(texts.dictionary()[place - 1], _ -> new double[1]);
        size[0] += weights == null ? counts[place] : sums[place];
      }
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
