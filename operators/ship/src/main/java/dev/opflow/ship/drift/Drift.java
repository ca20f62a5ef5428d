package dev.opflow.ship.drift;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.model.Assessment;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.RowScorer;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.RawRows;
import dev.opflow.ship.Assessor;
import dev.opflow.ship.ModelCard;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells whether new rows are still like those that a model learned from. */
@Describe(
    id = "drift",
    title = "Drift",
    category = Category.EVALUATE,
    icon = "wave-sine",
    help =
        "Compares new rows with those that the model learned from, column by column. If they have the label, it also compares the scores. The rows pass through unchanged.")
public final class Drift implements Operator<Drift.Settings> {
  private static final Port.OfTable COLUMNS = new Port.OfTable("columns", Port.Arity.ONE);
  private static final int FEW_ROWS = 100;

  /** By default, drift is reported and the run goes on. */
  public record Settings(
      @Help(
              "A column has drifted from this population stability index on, if chance cannot explain it")
          @Default("0.2")
          @Range(above = 0)
          double limit,
      @Label("Fail on drift")
          @Help(
              "Fails the run if a column or the predictions have drifted, or the score has fallen")
          @Default("false")
          boolean fail) {}

  @Override
  public List<Port> inputs() {
    return List.of(Port.MODEL, Port.TABLE);
  }

  @Override
  public List<Port> outputs() {
    return List.of(Port.TABLE, COLUMNS);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.WHOLE_TABLE);
  }

  /** The driver gets counts and, where there are labels, the scored columns. */
  @Override
  public boolean needsOneMachine(Settings settings) {
    return false;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    planning.output(Port.TABLE, planning.input(Port.TABLE));
    planning.output(COLUMNS, Shifts.COLUMNS);
  }

  @Override
  public void run(Settings settings, Context context) {
    Model model = Assessor.assessed(context);
    Assessment training =
        model
            .assessment()
            .orElseThrow(
                () ->
                    new ProblemException(
                        "This model does not know its training rows, so there is nothing to compare with. Wire a learner, or a model that Save model wrote."));
    Table rows = newRows(rawRows(model, context), context);
    context.output(Port.TABLE, context.input(Port.TABLE));
    if (rows.rowCount() == 0) {
      context.output(COLUMNS, Table.empty(Shifts.COLUMNS));
      context.notice("There are no new rows to compare.");
      return;
    }
    Table scored = isScoredBy(model, rows) ? rows : model.score(rows);
    Shifts shifts = new Shifts(model, training, scored, settings.limit());
    Optional<ScoreChange> change = scoreChange(model, training, scored, context);

    Map<String, Object> report = shifts.report();
    change.ifPresent(scores -> report.put("scores", scores.groups()));
    context.report(report);
    shifts.show(context);

    List<String> alarms = alarms(shifts, change);
    if (settings.fail() && !alarms.isEmpty()) {
      throw new ProblemException(String.join(" ", alarms));
    }
    (alarms.isEmpty() ? List.of(allClear(rows.rowCount())) : alarms).forEach(context::notice);
    context.output(COLUMNS, context.table(Shifts.COLUMNS, List.of(shifts.rows())));

    change.ifPresent(
        scores -> context.show(ModelCard.table("Scores then and now", model, scores.groups())));
  }

  /** The wired rows. If they are the learner's own, and already prepared, their raw form. */
  private static Table rawRows(Model model, Context context) {
    Table wired = context.input(Port.TABLE);
    // Rows that were filtered out after their preparation must not come back.
    return RawRows.behind(wired, model, context)
        .filter(raw -> raw.withoutAddedRows().rowCount() == wired.withoutAddedRows().rowCount())
        .orElse(wired);
  }

  /** Of a split table, the rows that are held out. */
  private static Table newRows(Table table, Feedback feedback) {
    Table rows = table.withoutAddedRows();
    if (!rows.isSplit()) {
      return rows;
    }
    feedback.notice("The table is split, so its training rows are left out.");
    String part = rows.schema().find(Role.PART).orElseThrow().name();
    return rows.where(
        batch -> {
          Values parts = batch.values(part);
          return row -> !Part.TRAIN.toString().equals(parts.text(row));
        });
  }

  /** Whether the latest predictions are this model's, all of them. */
  private static boolean isScoredBy(Model model, Table rows) {
    return latestPredictions(rows.schema())
        .equals(latestPredictions(new RowScorer(model, rows.schema()).schema()));
  }

  private static List<String> latestPredictions(Schema schema) {
    return schema.columns().stream()
        .filter(column -> column.role().isPrediction())
        .map(Column::identity)
        .toList();
  }

  /** Predictions need no label, so a faulty one must not keep them from being written. */
  private static Optional<ScoreChange> scoreChange(
      Model model, Assessment training, Table scored, Feedback feedback) {
    try {
      return ScoreChange.of(model, training, scored);
    } catch (ProblemException problem) {
      feedback.notice("The scores are not compared. " + problem.getMessage());
      return Optional.empty();
    }
  }

  private static List<String> alarms(Shifts shifts, Optional<ScoreChange> change) {
    List<String> alarms = new ArrayList<>();
    List<String> drifted = shifts.drifted();
    if (!drifted.isEmpty()) {
      alarms.add(
          "The new rows differ from the training rows in %s: %s. Check where they come from, or train the model on newer rows."
              .formatted(Wording.count(drifted.size(), "column"), Wording.some(drifted)));
    }
    if (shifts.havePredictionsDrifted()) {
      alarms.add("The predictions are spread otherwise than when the model was trained.");
    }
    change.flatMap(ScoreChange::fall).ifPresent(alarms::add);
    return alarms;
  }

  private static String allClear(long rows) {
    return rows < FEW_ROWS
        ? "No column has drifted beyond chance, but in %s only a large drift would show."
            .formatted(Wording.count(rows, "row"))
        : "No column has drifted.";
  }
}
