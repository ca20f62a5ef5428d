package dev.opflow.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Learner;
import dev.opflow.api.Operator;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.catalog.Translations;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.node.Shape;
import dev.opflow.engine.run.RunWorkers;
import dev.opflow.engine.settings.Bound;
import dev.opflow.engine.settings.SettingsForm;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the contract promises of one trial. Each method throws an assertion error if it is broken.
 */
final class Promises {
  /** Sums over other batches round differently. */
  static final double ROUNDING = 1e-9;

  private final Trial trial;
  private final List<String> languages;
  private final BiConsumer<Outcome, Outcome> assertAgrees;

  Promises(Trial trial, List<String> languages, BiConsumer<Outcome, Outcome> assertAgrees) {
    this.assertAgrees = assertAgrees;
    this.trial = trial;
    this.languages = languages;
  }

  Map<String, Runnable> byName() {
    Map<String, Runnable> promises = new LinkedHashMap<>();
    promises.put("is described in every language", this::isDescribed);
    promises.put("settings survive a round trip", this::settingsRoundTrip);
    promises.put("the planned schema is the actual one", this::planIsTrue);
    promises.put("inputs stay untouched", this::inputsStayUntouched);
    promises.put("the same seed gives the same result on any threads", this::repeats);
    promises.put("any batch sizes give the same result", this::ignoresBatchSizes);
    promises.put("any codes for the texts give the same result", this::ignoresCodes);
    promises.put("an empty table gives a result or a clear problem", this::takesEmptyTables);
    promises.put("stops when it is cancelled", this::stops);
    promises.put("steps and models can be stored", this::canBeStored);
    promises.put("a cluster gives the same result", this::runsOnCluster);
    if (trial.definition().is(Trait.LEARNS)) {
      promises.put("learns nothing from test rows", this::ignoresTestRows);
    }
    if (trial.definition().operator() instanceof Learner) {
      promises.put("varying a feature gives the answers of predicting afresh", this::variesAlike);
    }
    return promises;
  }

  private void isDescribed() {
    Definition definition = trial.definition();
    assertThat(definition.id()).matches(Definition.ID_PATTERN);
    List<String> texts = VisibleTexts.of(definition, trial.run().given().views());
    for (String language : languages) {
      Set<String> translated = Translations.of(List.of(definition), language).keySet();
      assertThat(texts.stream().filter(text -> !translated.contains(text)))
          .as("texts absent from messages.%s.json", language)
          .isEmpty();
    }
  }

  private void settingsRoundTrip() {
    ObjectNode saved =
        (ObjectNode) Json.MAPPER.readTree(Json.write(SettingsForm.toJson(trial.bound())));
    Bound reread = trial.definition().form().bind(saved);
    assertThat(reread.problems()).isEmpty();
    assertThat(reread.settings()).contains(trial.bound());
  }

  private void planIsTrue() {
    Map<String, Shape> planned = trial.plan().outputs();
    trial
        .run()
        .given()
        .products()
        .forEach(
            (port, product) ->
                product
                    .rows()
                    .ifPresent(
                        table ->
                            Comparison.assertForeseen(
                                requireNonNull(planned.get(port)).columns().orElseThrow(),
                                table.schema())));
  }

  private void inputsStayUntouched() {
    String before = fingerprintOfInputs();
    trial.run();
    assertThat(fingerprintOfInputs()).as("the fingerprint of the inputs").isEqualTo(before);
  }

  private void repeats() {
    Trial uneven = trial.withTables(Tables::inUnevenBatches);
    Comparison.assertSame(uneven.threads(3).run(), uneven.threads(1).run(), 0);
  }

  private void ignoresBatchSizes() {
    Comparison.assertSame(trial.withTables(Tables::inUnevenBatches).run(), trial.run(), ROUNDING);
  }

  private void runsOnCluster() {
    Trial spread = trial.withTables(Tables::inUnevenBatches).on(new PretendCluster(3));
    assertAgrees.accept(spread.run(), trial.run());
  }

  private void takesEmptyTables() {
    try {
      Outcome outcome = trial.withTables(table -> Table.empty(table.schema())).run();
      Summary.of("", 0, outcome.given(), Workers.SERIAL);
    } catch (ProblemException problem) {
      assertThat(problem.getMessage()).doesNotContain("Exception", "null", "NaN").endsWith(".");
    }
  }

  private void ignoresCodes() {
    Comparison.assertSame(trial.withTables(Tables::withOtherCodes).run(), trial.run(), ROUNDING);
  }

  private void stops() {
    assertThatThrownBy(() -> trial.run(RunWorkers::cancel))
        .isInstanceOf(CancellationException.class);
  }

  private void canBeStored() {
    List<Operator<Record>> operators =
        Stream.concat(Stream.of(trial), trial.learner().stream())
            .map(one -> one.definition().operator())
            .toList();
    Codec codec = new Codec(Catalog.withInstalled(operators));
    Summary summary = Summary.of("", 0, trial.run().given(), Workers.SERIAL);
    byte[] stored = codec.encode(summary, List.of());
    Summary reread = codec.decode(stored, Summary.class, List.of());
    assertThat(codec.encode(reread, List.of())).isEqualTo(stored);
    reread
        .models()
        .forEach(
            (port, model) ->
                assertThat(Fingerprint.of(model))
                    .isEqualTo(Fingerprint.of(requireNonNull(summary.models().get(port)))));
  }

  /** Networks add up in single precision. */
  private void variesAlike() {
    Outcome outcome = trial.run();
    Predictor predictor = outcome.model().predictor();
    Batch features =
        new Replay(outcome.table().schema(), outcome.model().signature().features())
            .apply(outcome.table().whole());
    int count = features.rowCount();
    int[] reversed = IntStream.range(0, count).map(row -> count - 1 - row).toArray();
    Function<Map<String, Values>, double[][]> varying = predictor.varying(features, Workers.SERIAL);
    List<Map<String, Values>> cases = new ArrayList<>(List.of(Map.of()));
    features.names().forEach(name -> cases.add(Map.of(name, features.values(name).take(reversed))));
    for (Map<String, Values> changes : cases) {
      double[][] afresh = predictor.predict(features.with(changes));
      double[][] varied = varying.apply(changes);
      for (int output = 0; output < afresh.length; output++) {
        double size = DoubleStream.of(afresh[output]).map(Math::abs).max().orElse(0);
        assertThat(varied[output]).containsExactly(afresh[output], within(1e-4 * (1 + size)));
      }
    }
  }

  /** Derivations are named by their content, so equal origins mean that the same was learned. */
  private void ignoresTestRows() {
    Trial split = trial.withTables(Promises::split);
    Trial withoutTestRows = split.withTables(Promises::withoutTestRows);
    assertThat(learned(withoutTestRows.run()))
        .as("what was learned")
        .isEqualTo(learned(split.run()));
  }

  private static String learned(Outcome outcome) {
    return Fingerprint.of(
        outcome.given().products().values().stream()
            .<Object>map(
                product ->
                    switch (product) {
                      case Product.OfTable(Table table) -> table.schema().columns();
                      case Product.OfModel(Model model) -> model;
                    })
            .toList());
  }

  /**
   * Where the example has no split, its rows all train and a copy of the first ones is added as a
   * test.
   */
  private static Table split(Table table) {
    if (table.isSplit()) {
      return table;
    }
    Batch training = table.whole();
    Batch test = training.slice(0, training.rowCount() / 2);
    Column part = Column.of(table.schema().freshName("part"), ColumnType.TEXT).withRole(Role.PART);
    return Table.of(
        table.schema().with(part),
        List.of(marked(training, part, Part.TRAIN), marked(test, part, Part.TEST)),
        Workers.SERIAL);
  }

  private static Batch marked(Batch rows, Column column, Part part) {
    return rows.with(
        column.name(), new Texts(new int[rows.rowCount()], new String[] {part.toString()}));
  }

  private static Table withoutTestRows(Table table) {
    String part = table.schema().find(Role.PART).orElseThrow().name();
    return table.where(batch -> row -> !Part.TEST.toString().equals(batch.values(part).text(row)));
  }

  private String fingerprintOfInputs() {
    Fingerprint fingerprint = new Fingerprint();
    for (Product input : trial.inputs().all()) {
      switch (input) {
        case Product.OfModel(Model model) -> fingerprint.add(model);
        case Product.OfTable(Table table) ->
            table
                .batches()
                .forEach(
                    batch -> batch.names().forEach(name -> fingerprint.add(batch.values(name))));
      }
    }
    return fingerprint.finish();
  }
}
