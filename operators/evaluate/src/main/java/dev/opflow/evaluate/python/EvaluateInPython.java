package dev.opflow.evaluate.python;

import dev.opflow.api.Port;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.evaluate.Compare;
import dev.opflow.evaluate.Evaluate;
import dev.opflow.evaluate.Metric;
import dev.opflow.evaluate.PythonScores;
import dev.opflow.evaluate.explain.Importance;
import dev.opflow.evaluate.explain.Predict;
import dev.opflow.evaluate.tuning.ChooseThreshold;
import dev.opflow.evaluate.tuning.CrossValidate;
import dev.opflow.evaluate.tuning.PythonFolds;
import dev.opflow.evaluate.tuning.PythonSearch;
import dev.opflow.evaluate.tuning.Tune;

/** The operators that judge or apply a model, in Python. Charts are not exported. */
public final class EvaluateInPython implements PythonExports {
  @Override
  public void addTo(Registry registry) {
    registry.library("opflow_scores.py");
    registry.operator(Evaluate.class, PythonScores::evaluate);
    registry.operator(Compare.class, PythonScores::compare);
    registry.operator(Predict.class, EvaluateInPython::predict);
    registry.operator(Importance.class, EvaluateInPython::importance);
    registry.operator(CrossValidate.class, PythonFolds::crossValidate);
    registry.operator(ChooseThreshold.class, PythonFolds::threshold);
    registry.operator(Tune.class, PythonSearch::write);
  }

  private static void predict(Predict.Settings settings, PythonNode node) {
    if (settings.reasons() > 0) {
      node.differs("The columns of reasons are left out.");
    }
    if (node.outputSchema()
        .find(Role.LABEL)
        .filter(label -> !node.schema().has(label.name()))
        .isPresent()) {
      node.differs(
          "The label that steps made is not added. To score these rows, put the same steps before this node.");
    }
    PythonModel model = node.model();
    Code rows = node.rowsForModel(Port.TABLE);
    node.code(
        "%s = with_predictions(%s, %s, %s[%s])",
        node.output(), node.table(), model.variable(), rows, model.features());
  }

  private static void importance(Importance.Settings settings, PythonNode node) {
    if (settings.method() == Importance.Method.GRADIENT) {
      throw new NotInPythonException(
          "scikit-learn gives no gradients. Use the permutation method.");
    }
    PythonModel model = node.model();
    boolean hasOwnRows = !node.schemas(Port.TABLE).isEmpty();
    Code table = hasOwnRows ? node.rowsForModel(Port.TABLE) : model.pipeline().rows();
    Schema schema = hasOwnRows ? node.schema() : model.pipeline().schema();
    boolean areRaw =
        model.pipeline().schema().features().stream()
            .allMatch(column -> column.origin() instanceof Origin.Source);
    node.differs(
        areRaw
            ? "NumPy shuffles the rows in another way."
            : "NumPy shuffles the rows in another way, and in the columns as the pipeline takes them, which may be computed ones.");

    Code rows = Code.of("rows");
    Code heldOut =
        schema
            .find(Role.PART)
            .map(part -> Code.of("held_out_rows(%s, %s)", table, part))
            .orElse(table);
    node.code("rows = %s.dropna(subset=%s)", heldOut, model.label());
    Call call =
        model
            .on(rows, "importances", model.variable())
            .with("scoring", PythonScores.scorer(settings.metric(), Metric.LOG_LOSS, model))
            .with("n_repeats", settings.repeats())
            .with("max_samples", Code.of("min(len(rows), %s)", settings.maxRows()))
            .seeded();
    Code result = node.output(node.name());
    node.code("%s = %s", result, call);
    node.show(result);
  }
}
