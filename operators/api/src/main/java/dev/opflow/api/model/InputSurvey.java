package dev.opflow.api.model;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Census;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes each {@link Input} of a model from the training rows. */
final class InputSurvey {
  private static final int EXAMPLES_OF_AN_ID = 16;

  private final Batch sample;
  private final Map<String, Census> censuses;
  private final Set<String> sourcesOfCategories;

  private InputSurvey(List<Column> features, Roots roots) {
    List<Derivation> steps = new Lineage(features).derivations();
    sample = RowSample.of(roots.table(), Part.TRAIN, Percentiles.SAMPLED_ROWS).whole();
    censuses = count(roots, readAsCategories(steps));
    sourcesOfCategories = sourcesOfCategories(features, steps);
  }

  /**
   * The inputs behind a model's features.
   *
   * @param stages as {@link Recipe#stages} gives them
   */
  static List<Input> of(List<Column> features, List<Table> stages) {
    return Roots.rawest(features, stages)
        .map(
            roots ->
                roots
                    .table()
                    .workers()
                    .map(roots.columns(), new InputSurvey(features, roots)::describe))
        .map(List::copyOf)
        .orElse(List.of());
  }

  private Input describe(Column column) {
    Census census = censuses.get(column.name());
    if (census != null && isText(column)) {
      return describeTexts(column, census);
    }
    double[] percentiles = Percentiles.of(sample.numbers(column.reference()));
    return census == null
        ? new Input(column, percentiles, Map.of(), 0, false)
        : new Input(column, percentiles, commonest(census, Integer.MAX_VALUE), 0, true);
  }

  private Input describeTexts(Column column, Census census) {
    boolean isId = census.looksLikeId();
    Map<String, Long> kept = commonest(census, isId ? EXAMPLES_OF_AN_ID : Integer.MAX_VALUE);
    boolean isCategory =
        !isId
            && column.sources().stream().map(Column::name).anyMatch(sourcesOfCategories::contains);
    return new Input(
        column, new double[0], kept, census.filled() - Census.of(kept).filled(), isCategory);
  }

  private static Map<String, Long> commonest(Census census, int limit) {
    return Collections.unmodifiableMap(census.commonest(limit));
  }

  /** By name, the census of each text, and of each column with one of these identities. */
  private static Map<String, Census> count(Roots roots, Set<String> coded) {
    List<Column> counted =
        roots.columns().stream()
            .filter(column -> isText(column) || coded.contains(column.identity()))
            .toList();
    Map<String, Census> byName = new HashMap<>();
    if (!counted.isEmpty()) {
      Iterator<Census> found =
          Census.inFullButForIds(roots.table().part(Part.TRAIN), counted).iterator();
      counted.forEach(column -> byName.put(column.name(), found.next()));
    }
    return byName;
  }

  /** The identities of the columns whose values a step takes for categories. */
  private static Set<String> readAsCategories(List<Derivation> steps) {
    return steps.stream()
        .filter(derivation -> derivation.step().readsCategories())
        .flatMap(derivation -> derivation.inputs().stream())
        .map(Column::identity)
        .collect(Collectors.toSet());
  }

  /** The raw columns whose text reaches a fitted step or the learner, still as text. */
  private static Set<String> sourcesOfCategories(List<Column> features, List<Derivation> steps) {
    Stream<Column> fittedOn =
        steps.stream()
            .filter(Derivation::learned)
            .flatMap(derivation -> derivation.inputs().stream());
    List<Column> texts =
        Stream.concat(features.stream(), fittedOn).filter(InputSurvey::isText).toList();
    return new Lineage(texts).sources().stream().map(Column::name).collect(Collectors.toSet());
  }

  private static boolean isText(Column column) {
    return column.type() == ColumnType.TEXT;
  }
}
