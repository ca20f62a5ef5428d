package dev.opflow.classic.linear;

import dev.opflow.api.Workers;
import dev.opflow.api.onnx.OnnxPredictor;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Values;
import dev.opflow.classic.inputs.Answers;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.ClassicOnnx;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.learning.ParallelPredictor;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Excerpts;
import dev.opflow.learning.encoding.Target;
import java.util.Map;
import java.util.function.Function;

/** Scores that are linear in the encoded inputs: a number, or the logits of classes. */
public record LinearModel(Encoding encoding, LinearMap scores, Target target)
    implements ParallelPredictor, OnnxPredictor {
  @Override
  public double[][] predict(Batch features, Workers workers) {
    return Answers.ofScores(target, scores.apply(Cells.of(encoding, features, workers), workers));
  }

  /** The changed columns' new terms take the place of their old ones. */
  @Override
  public Function<Map<String, Values>, double[][]> varying(Batch features, Workers workers) {
    Excerpts excerpts = new Excerpts(encoding);
    double[][] known = scores.apply(Cells.of(encoding, features, workers), workers);
    return changes -> {
      Excerpts.Excerpt excerpt = excerpts.of(changes.keySet());
      LinearMap terms = scores.from(excerpt.inputs());
      Batch changed = Batch.of(features.rowCount(), changes);
      double[][] before = terms.apply(Cells.of(excerpt.encoding(), features, workers), workers);
      double[][] after = terms.apply(Cells.of(excerpt.encoding(), changed, workers), workers);
      for (int output = 0; output < known.length; output++) {
        for (int row = 0; row < features.rowCount(); row++) {
          after[output][row] = known[output][row] + (after[output][row] - before[output][row]);
        }
      }
      return Answers.ofScores(target, after);
    };
  }

  @Override
  public boolean isSmooth() {
    return true;
  }

  @Override
  public Tensor toOnnx(OnnxRows features) {
    return ClassicOnnx.ofScores(
        target, ClassicOnnx.apply(scores, ClassicOnnx.inputs(encoding, features)));
  }
}
