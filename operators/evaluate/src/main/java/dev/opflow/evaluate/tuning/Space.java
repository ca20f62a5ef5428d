package dev.opflow.evaluate.tuning;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** What a search may try: a dimension for each setting, by {@code NODE.SETTING}. */
record Space(Map<String, Dimension> dimensions) {
  /** So many draws in a row that give nothing new mean that nothing new is left. */
  private static final int MAX_REPEATS = 1_000;

  static Space of(Map<String, Object> stated, Predicate<String> takesWholeNumbers) {
    Map<String, Dimension> dimensions = new LinkedHashMap<>();
    stated.forEach(
        (setting, values) ->
            dimensions.put(
                setting, Dimension.of(setting, values, takesWholeNumbers.test(setting))));
    return new Space(dimensions);
  }

  List<String> settings() {
    return List.copyOf(dimensions.keySet());
  }

  /** This space, with each range reduced to a few values. */
  Space onGrid() {
    Map<String, Dimension> reduced = new LinkedHashMap<>(dimensions);
    reduced.replaceAll((_, dimension) -> dimension.onGrid());
    return new Space(reduced);
  }

  /** The number of combinations, which is infinite if there is a range without steps. */
  double size() {
    return dimensions.values().stream()
        .mapToDouble(
            dimension ->
                dimension instanceof Dimension.Choices(List<Object> values)
                    ? values.size()
                    : Double.POSITIVE_INFINITY)
        .reduce(1, (product, size) -> product * size);
  }

  /** Every combination on the grid. The last setting changes fastest. */
  List<Map<String, Object>> all() {
    List<Map<String, Object>> combinations = List.of(Map.of());
    for (Map.Entry<String, Dimension> dimension : dimensions.entrySet()) {
      List<Object> values = dimension.getValue().onGrid().values();
      combinations =
          combinations.stream()
              .flatMap(
                  earlier -> values.stream().map(value -> with(earlier, dimension.getKey(), value)))
              .toList();
    }
    return combinations;
  }

  /** That many different combinations at random, or as many as there are. */
  List<Map<String, Object>> sample(int count, SplittableRandom random) {
    if (size() <= count) {
      List<Map<String, Object>> all = new ArrayList<>(all());
      Collections.shuffle(all, random);
      return all;
    }
    Set<Map<String, Object>> drawn = new LinkedHashSet<>();
    int repeats = 0;
    while (drawn.size() < count && repeats < MAX_REPEATS) {
      Map<String, Object> combination = new LinkedHashMap<>();
      dimensions.forEach((setting, dimension) -> combination.put(setting, dimension.draw(random)));
      repeats = drawn.add(combination) ? 0 : repeats + 1;
    }
    return List.copyOf(drawn);
  }

  /** These settings, and one more. */
  static Map<String, Object> with(Map<String, Object> settings, String setting, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(settings);
    more.put(setting, value);
    return more;
  }
}
