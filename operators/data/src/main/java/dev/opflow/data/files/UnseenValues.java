package dev.opflow.data.files;

import dev.opflow.api.model.Model;
import dev.opflow.api.view.Wording;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the categories that a model never saw, in bounded memory however many there are. */
final class UnseenValues {
  private static final int MAX_NAMED = 100;

  private final Map<String, Map<String, Long>> named = new LinkedHashMap<>();
  private final Map<String, Long> unnamedRows = new HashMap<>();

  /** For each column, the first hundred such values with their number of rows. */
  Map<String, Map<String, Long>> named() {
    return Collections.unmodifiableMap(named);
  }

  /** What to tell the user: a notice for each column. */
  List<String> notices(Model model) {
    return named.entrySet().stream()
        .map(
            column ->
                model.unseenNotice(column.getKey(), column.getValue()) + rest(column.getKey()))
        .toList();
  }

  void add(Map<String, Map<String, Long>> unseen) {
    unseen.forEach((column, counts) -> counts.forEach((value, rows) -> add(column, value, rows)));
  }

  private void add(String column, String value, long rows) {
    Map<String, Long> counts = named.computeIfAbsent(column, _ -> new LinkedHashMap<>());
    if (counts.size() < MAX_NAMED || counts.containsKey(value)) {
      counts.merge(value, rows, Long::sum);
    } else {
      unnamedRows.merge(column, rows, Long::sum);
    }
  }

  private String rest(String column) {
    long rows = unnamedRows.getOrDefault(column, 0L);
    return rows == 0
        ? ""
        : " Yet other new values are in %s.".formatted(Wording.count(rows, "more row"));
  }
}
