package dev.opflow.onnx;

import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Scoring;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Threshold;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxPredictor;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@link Scoring} makes of a predictor's answers.
 *
 * @param answers the probabilities of the classes, or the numbers
 */
record Decision(Tensor answers, Tensor prediction, Tensor confidence) {
  /**
   * Probabilities that are equal in Java, as a tree's often are to each other or to a threshold,
   * may differ by this much in a runtime.
   */
  private static final double ROUNDING = 1e-12;

  static Decision of(Scoring scoring, OnnxRows features) {
    Classes classes = scoring.classes();
    Task task = classes.count() == 0 ? Task.NUMBERS : Task.CLASSES;
    if (!(scoring.predictor() instanceof OnnxPredictor predictor)) {
      throw Refusals.ofLearner(scoring.predictor().getClass(), task);
    }
    Tensor answers = predictor.toOnnx(features);
    if (task == Task.NUMBERS) {
      return new Decision(answers, answers, answers);
    }
    Tensor chosen =
        scoring
            .threshold()
            .map(threshold -> byThreshold(answers, threshold, classes))
            .orElseGet(() -> likeliest(answers));
    return new Decision(
        answers,
        Tensor.of(Values.parse(classes.type(), classes.names())).at(chosen),
        answers.apply("GatherElements", Element.DOUBLE, Map.of("axis", 1), chosen));
  }

  /** The columns that the model adds to a table, for a later model that reads them. */
  Map<String, Tensor> columns(Scoring scoring, OnnxRows features) {
    List<Tensor> tensors = new ArrayList<>(List.of(prediction, confidence));
    for (int index = 0; index < scoring.classes().count(); index++) {
      tensors.add(answers.columns(index));
    }
    Map<String, Tensor> columns = new HashMap<>();
    scoring
        .apply(features.empty())
        .names()
        .forEach(name -> columns.put(name, tensors.get(columns.size())));
    return columns;
  }

  private static Tensor likeliest(Tensor probabilities) {
    return probabilities
        .apply("Min", probabilities.reduce("ReduceMax").minus(ROUNDING))
        .indexOfGreatest();
  }

  private static Tensor byThreshold(Tensor probabilities, Threshold threshold, Classes classes) {
    int sought = classes.names().indexOf(threshold.className());
    double enough = threshold.probability() * (1 - ROUNDING);
    return Tensor.indexes(1 - sought)
        .replace(probabilities.columns(sought).test("GreaterOrEqual", enough), sought);
  }
}
