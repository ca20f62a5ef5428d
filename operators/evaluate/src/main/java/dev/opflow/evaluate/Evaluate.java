package dev.opflow.evaluate;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Help;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.Metrics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Scores predictions, for each part of a split apart. */
@Describe(
    id = "evaluate",
    title = "Evaluate",
    category = Category.EVALUATE,
    icon = "report-analytics",
    help =
        "Compares predictions with the actual values. The test scores tell how the model will do on new rows.")
public final class Evaluate implements Operator<Evaluate.Settings> {
  /** After a learner, the defaults find both columns. */
  public record Settings(
      @Help("The column of true values; by default, the label") Optional<ColumnName> actual,
      @Help("The column of predictions; by default, that of the latest model")
          Optional<ColumnName> predicted) {}

  @Override
  public List<Port> outputs() {
    return List.of();
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    if (!ScoredColumns.awaitRun(settings, schema)) {
      ScoredColumns columns = ScoredColumns.find(settings, schema);
      planning.inferred("actual", columns.actual().name());
      planning.inferred("predicted", columns.predicted().name());
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE).withoutAddedRows();
    ScoredColumns columns = ScoredColumns.find(settings, table.schema());
    Map<Scope, Table> parts = scorableParts(table, columns, context);
    if (!table.isSplit() && columns.isFromModel()) {
      context.notice(
          "There is no split. If the model learned from these rows, these are scores on training rows, and new rows will score worse. Put Split before the learner to test it fairly.");
    }
    Scorer scorer =
        switch (columns.task()) {
          case CLASSES ->
              ClassScorer.of(context.input(Port.TABLE).schema(), table, columns, context);
          case NUMBERS -> new NumberScorer(columns, context);
        };
    Map<Scope, Scores> scores = new EnumMap<>(Scope.class);
    parts.forEach((scope, rows) -> scores.put(scope, scorer.score(scope, rows)));
    Map<String, Object> report = new LinkedHashMap<>();
    scores.forEach((scope, part) -> report.put(scope.key(), part.report()));
    context.report(report);
    show(scores, scorer.headline(), context);
  }

  /** For each part that has rows, those with both an actual and a predicted value. */
  private static Map<Scope, Table> scorableParts(
      Table table, ScoredColumns columns, Feedback feedback) {
    Map<Scope, Table> parts = new EnumMap<>(Scope.class);
    Scope.divide(table)
        .forEach(
            (scope, rows) -> {
              Table complete = rows.where(columns::areFilled);
              if (complete.rowCount() < rows.rowCount()) {
                feedback.notice(
                    "The scores leave out %d of the %d %s, where \"%s\" or \"%s\" is empty."
                        .formatted(
                            rows.rowCount() - complete.rowCount(),
                            rows.rowCount(),
                            scope.rows(),
                            columns.actual().name(),
                            columns.predicted().name()));
              }
              parts.put(scope, complete);
            });
    if (parts.values().stream().allMatch(rows -> rows.rowCount() == 0)) {
      throw new ProblemException(
          "No row has a value in both \"%s\" and \"%s\", so there is nothing to score."
              .formatted(columns.actual().name(), columns.predicted().name()));
    }
    return parts;
  }

  /** The part that says most about new rows comes first, and gives the headline. */
  private static void show(Map<Scope, Scores> scores, Measure headline, Feedback feedback) {
    List<Scope> scored =
        scores.entrySet().stream()
            .filter(part -> part.getValue().figure(Measure.ROWS) > 0)
            .map(Map.Entry::getKey)
            .toList()
            .reversed();
    Scores leading = requireNonNull(scores.get(scored.getFirst()));
    feedback.show(
        new Headline(scored.getFirst().title(headline.title()), leading.figure(headline)));
    feedback.show(
        new Metrics(
            "Scores",
            scores.keySet().stream().map(Scope::key).toList(),
            leading.figures().keySet().stream()
                .map(
                    measure ->
                        new Metrics.Metric(
                            measure.title(),
                            scores.values().stream()
                                .mapToDouble(part -> part.figure(measure))
                                .toArray()))
                .toList()));
    scored.forEach(scope -> requireNonNull(scores.get(scope)).view().ifPresent(feedback::show));
  }
}
