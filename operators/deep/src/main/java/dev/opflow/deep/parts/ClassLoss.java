package dev.opflow.deep.parts;

import dev.opflow.api.settings.Variant;
import org.nd4j.linalg.lossfunctions.ILossFunction;
import org.nd4j.linalg.lossfunctions.impl.LossMCXENT;

/** What a classifier minimises. */
public interface ClassLoss {
  /** A function of one-hot labels and the outputs, whose activation is the softmax. */
  ILossFunction function();

  /** The usual loss. */
  @Variant(
      id = "cross-entropy",
      title = "Cross-entropy",
      help = "Rewards a high probability for the right class")
  record CrossEntropy() implements ClassLoss {
    @Override
    public ILossFunction function() {
      return new LossMCXENT();
    }
  }
}
