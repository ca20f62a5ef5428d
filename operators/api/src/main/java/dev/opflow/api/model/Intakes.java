package dev.opflow.api.model;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Intake;
import dev.opflow.api.table.KnownTexts;
import dev.opflow.api.table.Origin;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells an {@link Intake} what a model knows of its raw columns. */
final class Intakes {
  private Intakes() {}

  static Intake of(Model model) {
    Map<String, KnownTexts> known = new HashMap<>();
    model.inputs().forEach(input -> note(input.column(), input.counts().keySet(), known));
    note(model.signature().label(), new LinkedHashSet<>(model.classes().names()), known);
    return new Intake(known);
  }

  /** What a column was made into counts only where the column itself is not known. */
  private static void note(Column column, Set<String> texts, Map<String, KnownTexts> known) {
    List<Column> sources = column.sources();
    if (column.type() != ColumnType.TEXT || sources.size() != 1) {
      return;
    }
    if (column.origin() instanceof Origin.Source) {
      known.put(column.name(), new KnownTexts(texts, true));
    } else {
      known.putIfAbsent(sources.getFirst().name(), new KnownTexts(texts, false));
    }
  }
}
