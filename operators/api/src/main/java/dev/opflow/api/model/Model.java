package dev.opflow.api.model;

import dev.opflow.api.Workers;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.plain.IfAbsent;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Intake;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.view.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A trained model. Its features carry the steps behind them, so it takes raw rows by name.
 *
 * @param threshold without one, the likeliest class is predicted
 * @param inputs the user's own columns behind the features, if they were noted in training
 * @param rawOrder the names of the raw columns that it needs, in the order in which they were read,
 *     as far as that is known
 * @param assessment present once the model has been refitted or saved
 * @param provenance present once it has been saved
 */
public record Model(
    Signature signature,
    Classes classes,
    Predictor predictor,
    Optional<Threshold> threshold,
    List<Input> inputs,
    @IfAbsent("[]") List<String> rawOrder,
    Optional<Assessment> assessment,
    Optional<Provenance> provenance) {
  /** A model as a learner leaves it. */
  public Model(Signature signature, Classes classes, Predictor predictor) {
    this(
        signature,
        classes,
        predictor,
        Optional.empty(),
        List.of(),
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  /** This model, deciding between its two classes at that threshold, and so not yet assessed. */
  public Model withThreshold(Threshold newThreshold) {
    return new Model(
        signature,
        classes,
        predictor,
        Optional.of(newThreshold),
        inputs,
        rawOrder,
        Optional.empty(),
        Optional.empty());
  }

  /**
   * This model with a note of its inputs, taken from the training rows. The engine does this to
   * every model that is trained.
   *
   * @param stages as {@link Recipe#stages} gives them
   */
  public Model withInputsFrom(List<Table> stages) {
    return withInputs(InputSurvey.of(signature.features(), stages));
  }

  /** This model with another note of its inputs. */
  public Model withInputs(List<Input> newInputs) {
    return new Model(
        signature, classes, predictor, threshold, newInputs, rawOrder, assessment, provenance);
  }

  /** This model, with its raw columns in the order that they have among these names. */
  public Model withRawOrder(List<String> names) {
    List<String> needed =
        names.stream().filter(Schema.of(signature.requiredInputs())::has).toList();
    return new Model(
        signature, classes, predictor, threshold, inputs, needed, assessment, provenance);
  }

  /** This model with its scores and training distributions. */
  public Model withAssessment(Assessment newAssessment) {
    return new Model(
        signature,
        classes,
        predictor,
        threshold,
        inputs,
        rawOrder,
        Optional.of(newAssessment),
        provenance);
  }

  /** This model with a note of where it came from, or without one. */
  public Model withProvenance(Optional<Provenance> newProvenance) {
    return new Model(
        signature, classes, predictor, threshold, inputs, rawOrder, assessment, newProvenance);
  }

  /** Equal for two models exactly when they differ in their provenance at most. */
  public String fingerprint() {
    return Fingerprint.of(derivation(), signature, inputs, rawOrder, assessment);
  }

  /** The raw columns that the model needs, in the order of the table that it learned from. */
  public List<Column> requiredColumns() {
    Stream<Column> ofOneSource =
        inputs.stream().map(Input::column).filter(column -> column.sources().size() == 1);
    Lineage lineage =
        new Lineage(Stream.concat(ofOneSource, signature.features().stream()).toList());
    Stream<String> asLearned = lineage.sources().stream().map(Column::name);
    Schema required = Schema.of(signature.requiredInputs());
    return Stream.concat(rawOrder.stream(), asLearned).distinct().map(required::column).toList();
  }

  /**
   * The {@link #inputs} in the rows that the model learned from.
   *
   * @param stages as {@link Recipe#stages} gives them
   */
  public Optional<Table> trainingInputs(List<Table> stages) {
    return Roots.rawest(signature.features(), stages)
        .map(
            roots ->
                roots
                    .table()
                    .part(Part.TRAIN)
                    .withSchema(
                        Schema.of(roots.columns()).map(column -> column.withRole(Role.FEATURE))));
  }

  /**
   * Takes the {@link #inputs} from tables of that schema.
   *
   * @throws ProblemException if some are absent, or already prepared
   */
  public Replay inputReader(Schema table) {
    List<Column> columns = inputs.stream().map(Input::column).toList();
    // Only beside the features is it noticed that one of the model's own steps replaced an input.
    var _ =
        new Replay(table, Stream.concat(columns.stream(), signature.features().stream()).toList());
    return new Replay(table, columns, intake());
  }

  /** The {@link #inputs} in a table of raw rows; see {@link #inputReader}. */
  public Table inputsIn(Table table) {
    return table.transform(
        Schema.of(inputs.stream().map(Input::column).toList()), inputReader(table.schema())::apply);
  }

  /** Whether it has learned from its held-out rows too. */
  public boolean isRefitted() {
    return assessment.filter(Assessment::isRefitted).isPresent();
  }

  /**
   * The table with all its rows in the training part, if they are those that this model was
   * refitted on. Otherwise its test rows would pass for new to the model.
   */
  public Table withPartsAsLearned(Table table) {
    Optional<Column> part = table.schema().find(Role.PART);
    if (!isRefitted() || part.isEmpty() || !assessment.orElseThrow().describes(inputsIn(table))) {
      return table;
    }
    String name = part.get().name();
    Texts training = Texts.of(Part.TRAIN.toString());
    return table.transform(
        table.schema(), rows -> rows.with(name, training.take(new int[rows.rowCount()])));
  }

  /** The step from the features to the predictions. */
  public Scoring scoring() {
    return new Scoring(
        signature.features().stream().map(Column::reference).toList(),
        classes,
        predictor,
        threshold);
  }

  /** Reads cells as the types, and in the spellings, that this model knows. */
  public Intake intake() {
    return Intakes.of(this);
  }

  /**
   * Every row and column of the table, with {@code prediction} and, for classes, {@code confidence}
   * and {@code probability_<class>}. A name that the table already has gets a suffix.
   *
   * @throws ProblemException if the table lacks a column that the model needs
   */
  public Table score(Table table) {
    RowScorer scorer = new RowScorer(this, table.schema());
    Workers workers = table.workers();
    return table.transform(scorer.schema(), rows -> scorer.score(rows, workers));
  }

  /** What {@link RowScorer#unseen} finds in a whole table. */
  public Map<String, Map<String, Long>> unseenCategories(Table table) {
    return table.fold(new RowScorer(this, table.schema())::unseen, RowScorer::merge);
  }

  /** Tells the user of one column's {@link #unseenCategories}. */
  public String unseenNotice(String column, Map<String, Long> counts) {
    boolean knowsAll =
        inputs.stream().noneMatch(input -> input.name().equals(column) && input.unlistedRows() > 0);
    long rows = counts.values().stream().mapToLong(Long::longValue).sum();
    return "In %s, \"%s\" has a value that training %s saw: %s. The model knows nothing about it, and goes by the other columns."
        .formatted(
            Wording.count(rows, "row"),
            column,
            knowsAll ? "never" : "seldom or never",
            Wording.some(List.copyOf(counts.keySet())));
  }

  /** The origin of this model's predictions. */
  Derivation derivation() {
    Scoring scoring = scoring();
    String id =
        Fingerprint.of(
            PredictorPrints.of(predictor),
            scoring.features(),
            classes,
            threshold,
            signature.features().stream().map(Column::identity).toList());
    return new Derivation(id, scoring, signature.features(), true);
  }
}
