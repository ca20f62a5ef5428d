package dev.opflow.evaluate.explain;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.model.Assessment;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Signature;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Metrics;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Moments;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Scores rows with a model. */
@Describe(
    id = "predict",
    title = "Predict",
    category = Category.LEARN,
    icon = "wand",
    help =
        "Adds a model's predictions to new rows. Give it the raw rows: the model repeats its own preparation.")
public final class Predict implements Operator<Predict.Settings> {
  private static final int MAX_BARS = 30;

  /** By default, only the predictions are added. */
  public record Settings(
      @Help("Also names this many columns that did most for each prediction, which takes longer")
          @Default("0")
          @Range(min = 0, max = 20)
          int reasons) {}

  @Override
  public List<Port> inputs() {
    return List.of(Port.MODEL, Port.TABLE);
  }

  @Override
  public boolean keepsRows() {
    return true;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    planning
        .inputs(Port.MODEL)
        .getFirst()
        .ifPresent(
            signature -> {
              requireInputs(signature, schema);
              Schema scored = signature.scored(PredictedLabel.in(schema, signature.label()));
              planning.output(Port.TABLE, ReasonColumns.after(scored, settings.reasons()));
            });
  }

  @Override
  public void run(Settings settings, Context context) {
    Model model = context.input(Port.MODEL);
    Table rows = model.withPartsAsLearned(context.input(Port.TABLE).withoutAddedRows());
    Table scored = model.score(PredictedLabel.in(rows, labelOf(model), model.intake(), context));
    noticeHeldOutRows(model, rows, context);
    noticeRespelled(model, rows.schema(), context);
    context.output(
        Port.TABLE, ReasonColumns.add(scored, model, settings.reasons(), context.workers()));
    Map<String, Map<String, Long>> unseen = model.unseenCategories(rows);
    unseen.forEach((column, counts) -> context.notice(model.unseenNotice(column, counts)));
    context.report(Map.of("unseen", unseen));
    show(scored, model, context);
  }

  /**
   * Text is not asked for yet, since training may still leave it out as an id. Nor is an earlier
   * model's prediction, which only looks raw until that model exists.
   */
  private static void requireInputs(Signature signature, Schema schema) {
    Set<String> behind = new HashSet<>();
    new Lineage(schema.columns()).sources().forEach(source -> behind.add(source.name()));
    List<Column> unaccounted =
        signature.requiredInputs().stream()
            .filter(input -> input.type() != ColumnType.TEXT && !input.role().isPrediction())
            .filter(input -> !behind.contains(input.name()) && !schema.has(input.name()))
            .toList();
    var _ = new Replay(schema, unaccounted);
  }

  /** The class that is looked for stays that of training, however common it is in the new rows. */
  private static Column labelOf(Model model) {
    Column label = model.signature().label();
    return model.assessment().flatMap(Assessment::positive).map(label::withClassName).orElse(label);
  }

  private static void noticeHeldOutRows(Model model, Table rows, Feedback feedback) {
    if (model.isRefitted() && rows.isSplit()) {
      feedback.notice(
          rows.part(Part.TRAIN).rowCount() == rows.rowCount()
              ? "The model was refitted on all of these rows, so all now count as training rows."
              : "The model was refitted on all rows of its flow. Scores on this table's held-out rows are only fair if those were not among them.");
    }
  }

  /** Known categories are recognised in any spelling, but a step may depend on the very text. */
  private static void noticeRespelled(Model model, Schema schema, Feedback feedback) {
    List<String> names =
        model.requiredColumns().stream()
            .filter(needed -> needed.type() == ColumnType.TEXT)
            .flatMap(needed -> schema.find(needed.name()).stream())
            .filter(
                given -> given.origin() instanceof Origin.Source && given.type() != ColumnType.TEXT)
            .map(Column::name)
            .toList();
    if (!names.isEmpty()) {
      feedback.notice(
          "The model knows %s as text, and this table does not. The values were matched to the texts that it knows. To keep their exact spelling, set the type to text where they are read."
              .formatted(Wording.some(names)));
    }
  }

  private static void show(Table scored, Model model, Feedback feedback) {
    Optional<Column> number = scored.schema().find(Role.PREDICTED_NUMBER);
    if (number.isPresent()) {
      Moments moments = Moments.of(scored, List.of(number.get())).getFirst();
      feedback.show(
          new Metrics(
              "Predictions",
              List.of(model.signature().label().name()),
              List.of(
                  new Metrics.Metric("Least", new double[] {moments.min()}),
                  new Metrics.Metric("Mean", new double[] {moments.mean()}),
                  new Metrics.Metric("Greatest", new double[] {moments.max()}))));
      return;
    }
    Map<String, Long> counts =
        scored.counts(scored.schema().find(Role.PREDICTED_CLASS).orElseThrow().reference());
    List<String> classes = model.classes().names();
    double[] rows = classes.stream().mapToDouble(name -> counts.getOrDefault(name, 0L)).toArray();
    feedback.show(LongestBars.of(MAX_BARS, "Predictions", "Rows", classes, rows));
    if (classes.size() > MAX_BARS) {
      feedback.notice(
          "The chart shows the %d commonest of the %d classes."
              .formatted(MAX_BARS, classes.size()));
    }
  }
}
