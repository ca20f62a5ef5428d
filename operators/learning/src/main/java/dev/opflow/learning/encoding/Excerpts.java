package dev.opflow.learning.encoding;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the parts of an encoding that belong to a few columns, at no cost for the other columns.
 */
public final class Excerpts {
  private final List<ColumnEncoding> columns;
  private final Map<String, Integer> places = new HashMap<>();
  private final int[] firstInputs;

  /**
   * The encoding of some columns.
   *
   * @param inputs the place of each of its inputs among those of the whole encoding
   */
  public record Excerpt(Encoding encoding, int[] inputs) {}

  /** Prepares to take excerpts of that encoding. */
  public Excerpts(Encoding encoding) {
    columns = encoding.columns();
    firstInputs = new int[columns.size() + 1];
    for (int place = 0; place < columns.size(); place++) {
      places.put(columns.get(place).column(), place);
      firstInputs[place + 1] = firstInputs[place] + columns.get(place).width();
    }
  }

  /** The excerpt for those of these columns that are encoded, in the order of the whole. */
  public Excerpt of(Set<String> names) {
    List<Integer> chosen =
        names.stream().filter(places::containsKey).map(places::get).sorted().toList();
    return new Excerpt(
        new Encoding(chosen.stream().map(columns::get).toList()),
        chosen.stream()
            .flatMapToInt(place -> IntStream.range(firstInputs[place], firstInputs[place + 1]))
            .toArray());
  }
}
