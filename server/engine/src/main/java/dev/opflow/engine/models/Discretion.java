package dev.opflow.engine.models;

import dev.opflow.api.model.Model;
import dev.opflow.api.plain.Records;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Lineage;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Takes out of a model what it notes of single training rows for the sake of explanations. A file
 * travels further than the data that it was made from.
 */
final class Discretion {
  private final Model model;

  /** In lower case: the texts that the steps and the predictor hold, and so need. */
  private final Set<String> needed = new HashSet<>();

  private Discretion(Model model) {
    this.model = model;
  }

  /** The model without rare texts that it does not need. */
  static Model of(Model model) {
    return new Discretion(model).apply();
  }

  private Model apply() {
    collect(model.predictor());
    new Lineage(model.signature().features()).derivations().forEach(step -> collect(step.step()));
    return model.withInputs(
        model.inputs().stream()
            .map(input -> input.withoutSingleRows(text -> needed.contains(folded(text))))
            .toList());
  }

  private void collect(Object value) {
    switch (value) {
      case String text -> needed.add(folded(text));
      case Object[] array -> collect(Arrays.asList(array));
      case Optional<?> optional -> optional.ifPresent(this::collect);
      case Collection<?> items -> items.forEach(this::collect);
      case Map<?, ?> map -> collect(List.of(map.keySet(), map.values()));
      case Derivation _ -> {} // Each step is visited once, from the lineage.
      case Record record -> collect(Records.values(record));
      default -> {}
    }
  }

  /** A step may tidy a text before another looks it up. */
  private static String folded(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }
}
