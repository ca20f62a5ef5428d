package dev.opflow.evaluate;

import dev.opflow.api.Port;
import dev.opflow.api.model.Task;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Scores in scikit-learn, under the names that reports have. */
public final class PythonScores {
  private static final String PREDICTION = "prediction";

  private PythonScores() {}

  /** Writes the code of Evaluate. */
  public static void evaluate(Evaluate.Settings settings, PythonNode node) {
    settings
        .by()
        .ifPresent(
            by -> node.differs("The scores for each value of \"%s\" are left out.".formatted(by)));
    Code scores = node.variable("");
    node.code(
        "%s = %s",
        scores,
        byPart(
            node.table(),
            node.schema(),
            ScoredColumns.find(settings.actual(), settings.predicted(), node.schema())));
    node.show(scores);
  }

  /** Writes the code of Compare models. */
  public static void compare(Compare.Settings settings, PythonNode node) {
    List<Code> tables = node.tables(Port.TABLE);
    Map<String, Code> entrants = new LinkedHashMap<>();
    for (Schema schema : node.schemas(Port.TABLE)) {
      int wire = entrants.size();
      String name =
          wire < settings.names().size()
              ? settings.names().get(wire)
              : tables.get(wire).text().replaceFirst("_scored$", "");
      entrants.put(Schema.freshName(name, entrants::containsKey), byPart(tables.get(wire), schema));
    }
    Metric metric =
        Metric.chosen(settings.metric(), Metric.ACCURACY, usualColumns(node.schema()).task());
    node.differs("The ranking has no intervals, and does not say which models are clearly behind.");
    Call call =
        Call.of("rank_models", entrants, metric.key())
            .with("higher_is_better", metric.isHigherBetter())
            .with(
                "part",
                settings.part().map(part -> part.name().toLowerCase(Locale.ROOT)),
                Optional.empty());
    Code ranking = node.output(node.name());
    node.code("%s = %s", ranking, call);
    node.show(ranking);
  }

  /** A data frame with a row for each metric of the latest model, and a column for each part. */
  public static Code byPart(Code table, Schema schema) {
    return byPart(table, schema, usualColumns(schema));
  }

  /**
   * A value for {@code scoring}, of which higher is better.
   *
   * @param forClasses the metric for classes, where none is stated
   */
  public static Code scorer(Optional<Metric> stated, Metric forClasses, PythonModel model) {
    Metric metric = Metric.chosen(stated, forClasses, model.task());
    return switch (metric) {
      case LOG_LOSS -> Code.of("probability_scorer(log_loss, sign=-1)");
      case ROC_AUC -> Code.of("probability_scorer(roc_auc)");
      case MAE -> Code.literal("neg_mean_absolute_error");
      case MSE -> Code.literal("neg_mean_squared_error");
      case RMSE -> Code.literal("neg_root_mean_squared_error");
      case MAPE, SMAPE ->
          Code.of("make_scorer(%s, greater_is_better=False)", new Code(metric.key()));
      case PRECISION, RECALL, F1 ->
          Code.of(
              "make_scorer(%s, pos_label=%s)", new Code(metric.key() + "_score"), positive(model));
      case AVERAGE_PRECISION ->
          Code.of(
              "make_scorer(average_precision_score, response_method=\"predict_proba\", pos_label=%s)",
              positive(model));
      default -> Code.literal(metric.name().toLowerCase(Locale.ROOT));
    };
  }

  /** The class that precision and recall are about. */
  public static Code positive(PythonModel model) {
    return stated(model.label())
        .orElse(Code.of("rarer_class(%s[%s])", model.rowsIn(Part.TRAIN), model.label()));
  }

  private static Code byPart(Code table, Schema schema, ScoredColumns columns) {
    Column predicted = columns.predicted();
    Call call =
        Call.of(
                columns.task() == Task.CLASSES ? "score_classes" : "score_numbers",
                table,
                columns.actual())
            .with("predicted", predicted, PREDICTION)
            .with("part", schema.find(Role.PART), Optional.empty());
    if (columns.task() == Task.NUMBERS) {
      return call.code();
    }
    // A model's probabilities have the same suffix as its prediction.
    Optional<String> suffix =
        Optional.of(predicted.name())
            .filter(name -> columns.isFromModel() && name.startsWith(PREDICTION))
            .map(name -> name.substring(PREDICTION.length()));
    return call.with("suffix", suffix, "")
        .with("positive", stated(columns.actual()), Optional.empty())
        .code();
  }

  private static ScoredColumns usualColumns(Schema schema) {
    return ScoredColumns.find(Optional.empty(), Optional.empty(), schema);
  }

  private static Optional<Code> stated(Column label) {
    return label.className().map(name -> Code.cell(Values.parse(label.type(), List.of(name))));
  }
}
