package dev.opflow.deep.parts;

import dev.opflow.api.settings.Variant;
import org.nd4j.linalg.lossfunctions.ILossFunction;
import org.nd4j.linalg.lossfunctions.impl.LossMAE;
import org.nd4j.linalg.lossfunctions.impl.LossMSE;

/** What a regressor minimises. */
public interface NumberLoss {
  /** A function of the standardised label and the one output. */
  ILossFunction function();

  /** Leads to the mean. */
  @Variant(id = "squared", title = "Squared error", help = "Large errors count much more")
  record Squared() implements NumberLoss {
    @Override
    public ILossFunction function() {
      return new LossMSE();
    }
  }

  /** Leads to the median. */
  @Variant(
      id = "absolute",
      title = "Absolute error",
      help = "Is less swayed by outliers in the label")
  record Absolute() implements NumberLoss {
    @Override
    public ILossFunction function() {
      return new LossMAE();
    }
  }
}
