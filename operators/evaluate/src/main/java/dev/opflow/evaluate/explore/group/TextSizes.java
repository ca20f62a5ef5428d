package dev.opflow.evaluate.explore.group;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How many rows each text of a column has, or what another column sums to in them.
 *
 * @param texts each that occurs, once
 */
public record TextSizes(Texts texts, double[] sizes) {
  /**
   * The sizes of several batches are merged at once, when they are this many more than the first.
   */
  private static final int MAX_WAITING = 1 << 20;

  /** One text with its size. */
  public record Sized(String text, double size) {
    private static final Comparator<Sized> SMALLEST_FIRST =
        Comparator.comparingDouble((Sized one) -> Math.abs(one.size))
            .thenComparing(Sized::text, Comparator.reverseOrder());
  }

  /** Counts the column's values by their text or, given a weight, sums that. */
  public static TextSizes of(Table table, Column column, Optional<Column> weight) {
    return merge(
        table.<List<TextSizes>>fold(
            batch ->
                List.of(
                    of(
                        Texts.from(batch.values(column.name())),
                        weight.map(summed -> batch.numbers(summed.reference())))),
            TextSizes::gather));
  }

  /** The number of different texts. */
  public int count() {
    return sizes.length;
  }

  /** Up to that many texts, from the largest down. Equal ones go by name. */
  public List<Sized> largest(int limit) {
    PriorityQueue<Sized> kept = new PriorityQueue<>(Sized.SMALLEST_FIRST);
    for (int place = 0; place < sizes.length; place++) {
      Sized text = new Sized(requireNonNull(texts.text(place)), sizes[place]);
      if (kept.size() < limit) {
        kept.add(text);
      } else if (Sized.SMALLEST_FIRST.compare(text, kept.element()) > 0) {
        kept.remove();
        kept.add(text);
      }
    }
    return kept.stream().sorted(Sized.SMALLEST_FIRST.reversed()).toList();
  }

  private static TextSizes of(Texts cells, Optional<double[]> weights) {
    // The empty cells, whose code is -1, are gathered in the first place.
    int[] counts = new int[cells.dictionary().length + 1];
    for (int code : cells.codes()) {
      counts[code + 1]++;
    }
    int[] used =
        IntStream.range(0, counts.length - 1).filter(code -> counts[code + 1] > 0).toArray();
    double[] sums =
        weights
            .map(numbers -> sums(cells, numbers))
            .orElseGet(() -> IntStream.of(counts).asDoubleStream().toArray());
    return new TextSizes(
        new Texts(used, cells.dictionary()),
        IntStream.of(used).mapToDouble(code -> sums[code + 1]).toArray());
  }

  private static double[] sums(Texts cells, double[] weights) {
    int[] codes = cells.codes();
    double[] sums = new double[cells.dictionary().length + 1];
    for (int row = 0; row < codes.length; row++) {
      sums[codes[row] + 1] += Double.isFinite(weights[row]) ? weights[row] : 0;
    }
    return sums;
  }

  /** A merge reads all the texts so far, so one for each batch would take quadratic time. */
  private static List<TextSizes> gather(List<TextSizes> earlier, List<TextSizes> later) {
    List<TextSizes> all = Stream.concat(earlier.stream(), later.stream()).toList();
    long waiting = all.stream().skip(1).mapToLong(TextSizes::count).sum();
    return waiting > all.getFirst().count() + MAX_WAITING ? List.of(merge(all)) : all;
  }

  private static TextSizes merge(List<TextSizes> pieces) {
    Values texts = Values.concat(pieces.stream().<Values>map(TextSizes::texts).toList());
    Values sizes =
        Values.concat(pieces.stream().<Values>map(piece -> new Numbers(piece.sizes)).toList());
    return of(Texts.from(texts), Optional.of(sizes.numbers()));
  }
}
