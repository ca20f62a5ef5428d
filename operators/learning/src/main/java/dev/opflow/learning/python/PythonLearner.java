package dev.opflow.learning.python;

import dev.opflow.api.Fitting;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.python.PythonPipeline;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.learning.encoding.TargetTransform;
import dev.opflow.learning.training.Aim;
import dev.opflow.learning.training.ClassWeights;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes a learner's pipeline, and fits it. Each method that sets something changes this object.
 */
public final class PythonLearner {
  /** With more features than this, the script names the columns that are none. */
  private static final int MAX_NAMED_FEATURES = 20;

  private static final Code TRAIN = Code.of("train");

  private final PythonNode node;
  private final Task task;
  private Call inputs = Call.of("model_inputs");
  private Call estimator;
  private boolean balancesByWeight;

  /** A learner whose estimator takes standardised numbers without gaps, and one-hot texts. */
  public PythonLearner(PythonNode node, Task task, Call estimator) {
    this.node = node;
    this.task = task;
    this.estimator = estimator;
  }

  /** A classifier, or a regressor that learns its label in the label's own scale. */
  public static PythonLearner aimed(PythonNode node, Aim aim, Call estimator) {
    return aim instanceof Aim.AtNumbers(TargetTransform transform)
        ? new PythonLearner(node, Task.NUMBERS, estimator).withTarget(transform, false)
        : new PythonLearner(node, Task.CLASSES, estimator);
  }

  /** The number of rows that a node's learner trains on. */
  public static long trainingRows(PythonNode node) {
    return training(node).rowCount();
  }

  /** The value of an estimator's {@code class_weight}. */
  public static Optional<String> classWeight(ClassWeights weights) {
    return Optional.of("balanced").filter(_ -> weights == ClassWeights.BALANCED);
  }

  /** Leaves numbers in their own units. */
  public PythonLearner unscaled() {
    inputs = inputs.with("scale", false);
    return this;
  }

  /** Leaves gaps to the estimator. */
  public PythonLearner withGaps() {
    inputs = inputs.with("fill", false);
    return this;
  }

  /** Weighs classes by the estimator's own setting. */
  public PythonLearner withClassWeightSetting(ClassWeights weights) {
    estimator = estimator.with("class_weight", classWeight(weights), Optional.empty());
    return this;
  }

  /** Weighs classes by row weights, for an estimator that has no such setting. */
  public PythonLearner withClassWeights(ClassWeights weights) {
    balancesByWeight = weights == ClassWeights.BALANCED;
    return this;
  }

  /** Learns a transform of the label, standardised or not, and undoes that in predictions. */
  public PythonLearner withTarget(TargetTransform transform, boolean standardises) {
    if (standardises) {
      estimator =
          Call.of("TransformedTargetRegressor")
              .with("regressor", estimator)
              .with("transformer", Call.of("StandardScaler"));
    }
    if (transform != TargetTransform.NONE) {
      boolean isPlain = transform == TargetTransform.LOG;
      estimator =
          Call.of("TransformedTargetRegressor")
              .with("regressor", estimator)
              .with("func", Code.of(isPlain ? "np.log" : "np.log1p"))
              .with("inverse_func", Code.of(isPlain ? "np.exp" : "np.expm1"));
    }
    return this;
  }

  /** Writes the code, and gives the node's outputs. */
  public void write() {
    PythonPipeline pipeline = node.pipeline();
    Column label = node.schema().find(Role.LABEL).orElseThrow();
    List<Column> ids = new ArrayList<>(node.schema().features());
    ids.removeAll(Training.withoutIds(ids, training(node), Fitting.SILENT));
    boolean labelHasGaps =
        node.rows()
            .filter(rows -> rows.filledIn(label.reference()).rowCount() < rows.rowCount())
            .isPresent();
    if (labelHasGaps && !pipeline.stages().isEmpty()) {
      node.differs("The steps in the pipeline do not learn from training rows without a label.");
    }

    PythonPipeline.Stage own = node.stage(pipeline.wrapper().apply(estimator));
    Call encoder = pipeline.stages().isEmpty() ? inputs : inputs.with("ignore", ids, List.of());
    List<Code> stages =
        Stream.concat(pipeline.stages().stream(), Stream.of(node.encoder(encoder), own))
            .map(stage -> Code.of("(%s, %s)", stage.name(), stage.estimator()))
            .toList();
    PythonModel model =
        new PythonModel(
            node.variable("model"),
            task,
            label,
            node.variable("features"),
            pipeline,
            labelHasGaps,
            weights(own.name(), label),
            false);
    node.code(
        "%s = %s",
        model.features(), features(pipeline, pipeline.stages().isEmpty() ? ids : List.of()));
    node.code("%s = %s", TRAIN, model.rowsIn(Part.TRAIN));
    node.code("%s = Pipeline(%s)", model.variable(), stages);
    node.code("%s", model.fit(TRAIN));
    node.output(model);
  }

  private static Code features(PythonPipeline pipeline, List<Column> ids) {
    List<Column> features = new ArrayList<>(pipeline.schema().features());
    features.removeAll(ids);
    Schema others = pipeline.schema().where(column -> !features.contains(column));
    boolean namesOthers = pipeline.columnsMayDiffer() || features.size() > MAX_NAMED_FEATURES;
    return namesOthers && others.isExact()
        ? Code.of("list(%s.columns.drop(%s))", pipeline.rows(), others.names())
        : Code.literal(features);
  }

  private Optional<PythonModel.Weights> weights(String stage, Column label) {
    Optional<Column> weight = node.schema().find(Role.WEIGHT);
    if (weight.isEmpty() && !balancesByWeight) {
      return Optional.empty();
    }
    boolean balances = balancesByWeight;
    return Optional.of(
        new PythonModel.Weights(
            stage + "__sample_weight",
            rows ->
                Call.of("row_weights", rows)
                    .with("column", weight, Optional.empty())
                    .with("balance", Optional.of(label).filter(_ -> balances), Optional.empty())
                    .code()));
  }

  static Table training(PythonNode node) {
    return node.rows()
        .orElseThrow(
            () -> new NotInPythonException("Its rows are not known before a file is written."))
        .part(Part.TRAIN);
  }
}
