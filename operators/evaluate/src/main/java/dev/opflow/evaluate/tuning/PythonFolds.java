package dev.opflow.evaluate.tuning;

import dev.opflow.api.Port;
import dev.opflow.api.model.Division;
import dev.opflow.api.model.Task;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.evaluate.PythonScores;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Folds that follow the split's rule, and the operators that fit a model on them. */
public final class PythonFolds {
  static final Code ROWS = Code.of("rows");
  static final Code FOLDS = Code.of("splits");

  private PythonFolds() {}

  /** Writes the code of Cross-validate. */
  public static void crossValidate(CrossValidate.Settings settings, PythonNode node) {
    PythonModel model = node.model();
    draw(settings.folds(), node);
    Call call =
        model
            .on(ROWS, "cross_validate", model.variable())
            .with("cv", FOLDS)
            .with("params", weights(model), Optional.empty())
            .with("return_estimator", true)
            .with("return_indices", true);
    Code rows =
        node.isUsed(Port.TABLE.name())
            ? node.output(node.name() + " table")
            : node.variable("held out");
    node.code("%s = out_of_fold(rows, %s, %s)", rows, model.features(), call);
    Call byFold =
        model.task() == Task.CLASSES
            ? Call.of("score_classes", rows, model.label())
                .with("positive", PythonScores.positive(model))
            : Call.of("score_numbers", rows, model.label());
    Code scores = node.variable("");
    node.code("%s = %s", scores, Call.of("with_mean", byFold.with("part", "fold")));
    node.show(scores);
    if (node.isUsed(Port.TABLE.name())) {
      node.code("%s[%s] = \"validation\"", rows, node.outputSchema().find(Role.PART));
    }
  }

  /** Writes the code of Choose threshold. */
  public static void threshold(ChooseThreshold.Settings settings, PythonNode node) {
    PythonModel learned = node.model();
    PythonModel model = learned.withVariable(node.variable("model"));
    Code positive = PythonScores.positive(learned);
    if (settings.goal() == ChooseThreshold.Goal.FIXED) {
      node.code(
          "%s = %s", model.variable(), fixed(learned.variable(), settings.threshold(), positive));
    } else {
      draw(settings.folds(), node);
      node.differs(
          "The threshold is chosen on out-of-fold predictions, among the probabilities that occur.");
      Call outOfFold =
          learned
              .on(ROWS, "choose_threshold", learned.variable())
              .with("folds", FOLDS)
              .with("positive", positive)
              .with("goal", settings.goal().name().toLowerCase(Locale.ROOT))
              .with("target", settings.target(), 0.9)
              .with("miss_cost", settings.missCost(), 1.0)
              .with("params", weights(learned), Optional.empty());
      Code chosen = node.variable("");
      node.code("%s = %s", chosen, outOfFold);
      node.show(chosen);
      node.code("%s = %s", model.variable(), fixed(learned.variable(), chosen, positive));
    }
    node.output(model.asFinal());
  }

  /** Puts the rows to draw from into {@link #ROWS}, and their folds into {@link #FOLDS}. */
  static void draw(int count, PythonNode node) {
    PythonModel model = node.model();
    if (model.isFinal()) {
      throw new NotInPythonException(
          "The script cannot repeat a search or a choice of threshold in each fold.");
    }
    Division division = node.division();
    Schema schema = model.pipeline().schema();
    Stream.of(division.group(), division.time(), division.stratify())
        .flatMap(Optional::stream)
        .filter(column -> !schema.has(column.name()))
        .findFirst()
        .ifPresent(
            column -> {
              throw new NotInPythonException(
                  "The folds need the column \"%s\", which a node has dropped or renamed."
                      .formatted(column));
            });
    node.differs("scikit-learn deals the rows into other folds.");
    if (model.pipeline().hasFittedStepsBefore()) {
      node.differs(
          "Some steps stand before the pipeline, since a node between needs their result. They are not fitted anew in each fold, so the scores may be too good.");
    }
    Code rows = model.rowsBeforeTest();
    node.code(
        "rows = %s",
        division
            .time()
            .map(time -> Code.of("%s.sort_values(%s, kind=\"stable\")", rows, time))
            .orElse(rows));
    node.code("splits = list(%s)", folds(count, division, model));
  }

  private static Code folds(int count, Division division, PythonModel model) {
    if (division.time().isPresent()) {
      return Code.of("TimeSeriesSplit(%s).split(rows)", count);
    }
    boolean hasClasses = model.task() == Task.CLASSES;
    String kind =
        (hasClasses ? "Stratified" : "") + (division.group().isPresent() ? "Group" : "") + "KFold";
    Call split =
        Call.of(
            Call.of(kind, count).with("shuffle", true).seeded().code() + ".split",
            ROWS,
            Code.of("rows[%s]", model.label()));
    return division
        .group()
        .map(group -> split.with("groups", Code.of("group_numbers(rows[%s])", group)))
        .orElse(split)
        .code();
  }

  private static Optional<Map<String, Code>> weights(PythonModel model) {
    return model.weights().map(weights -> Map.of(weights.keyword(), weights.of().apply(ROWS)));
  }

  private static Call fixed(Code model, Object threshold, Code positive) {
    return Call.of("FixedThresholdClassifier", model)
        .with("threshold", threshold)
        .with("pos_label", positive)
        .with("response_method", "predict_proba");
  }
}
