package dev.opflow.evaluate.explore.group;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Distinct;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The few different values of a column that is not text, in rising order. */
public record Levels(List<String> texts, double[] numbers) {
  /** The column's values; empty, as soon as that is clear, if there are more than the limit. */
  public static Optional<Levels> upTo(int limit, Table table, Column column) {
    Map<String, Double> found = new HashMap<>();
    for (Values piece : Pieces.of(table, column)) {
      int[] firstRows = Distinct.of(piece).firstRows();
      if (firstRows.length > limit) {
        return Optional.empty();
      }
      Values values = piece.take(firstRows);
      double[] numbers = values.numbers();
      for (int row = 0; row < numbers.length; row++) {
        found.put(requireNonNull(values.text(row)), numbers[row]);
      }
      if (found.size() > limit) {
        return Optional.empty();
      }
    }
    List<Map.Entry<String, Double>> rising =
        found.entrySet().stream()
            .sorted(Map.Entry.<String, Double>comparingByValue().thenComparing(Map.Entry::getKey))
            .toList();
    return Optional.of(
        new Levels(
            rising.stream().map(Map.Entry::getKey).toList(),
            rising.stream().mapToDouble(Map.Entry::getValue).toArray()));
  }
}
