package dev.opflow.classic.bayes;

import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.ColumnName;
import dev.opflow.classic.inputs.ClassicOnnx;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.learning.encoding.Encoding;
import java.util.List;
import java.util.stream.DoubleStream;

/** Naive Bayes in ONNX operators. */
final class OnnxBayes {
  private OnnxBayes() {}

  static Tensor probabilities(BayesModel model, OnnxRows rows) {
    Tensor logs = Tensor.of(DoubleStream.of(model.priors()).map(Math::log).toArray());
    for (Evidence evidence : model.evidence()) {
      logs =
          switch (evidence) {
            case Evidence.Bells bells -> logs.minus(surprise(bells, rows));
            case Evidence.Shares shares -> logs.plus(logShares(shares, rows));
          };
    }
    return logs.apply("Softmax");
  }

  private static Tensor surprise(Evidence.Bells bells, OnnxRows rows) {
    Tensor scaled = ClassicOnnx.inputs(new Encoding(List.of(bells.scaling())), rows).columns(0);
    Tensor distances = scaled.minus(Tensor.of(bells.means()));
    Tensor variances = Tensor.of(bells.variances());
    return distances
        .times(distances)
        .over(variances)
        .plus(variances.apply("Log"))
        .times(0.5)
        .keep(rows.cells(new ColumnName(bells.scaling().column())).isFinite(), 0);
  }

  private static Tensor logShares(Evidence.Shares shares, OnnxRows rows) {
    return ClassicOnnx.apply(
        new LinearMap(shares.logShares(), new double[shares.logShares().length]),
        ClassicOnnx.inputs(new Encoding(List.of(shares.text())), rows));
  }
}
