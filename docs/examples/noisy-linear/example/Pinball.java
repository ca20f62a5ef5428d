package example;

import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.Variant;
import dev.opflow.deep.parts.NumberLoss;
import org.nd4j.linalg.activations.IActivation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.lossfunctions.ILossFunction;
import org.nd4j.linalg.lossfunctions.impl.LossL1;

/** A loss that is least where that share of the labels lies below the prediction. */
@Variant(id = "pinball", title = "Pinball", help = "Learns a quantile of the label")
public record Pinball(@Default("0.9") @Range(above = 0, below = 1) double quantile)
    implements NumberLoss {
  /** The absolute error, with the two sides weighted differently. */
  @Override
  public ILossFunction function() {
    return new LossL1() {
      @Override
      public INDArray scoreArray(INDArray labels, INDArray outputs, IActivation f, INDArray mask) {
        return super.scoreArray(labels, outputs, f, mask).muli(sideWeights(labels, outputs));
      }

      @Override
      public INDArray computeGradient(
          INDArray labels, INDArray outputs, IActivation f, INDArray mask) {
        return super.computeGradient(labels, outputs, f, mask).muli(sideWeights(labels, outputs));
      }
    };
  }

  private INDArray sideWeights(INDArray labels, INDArray outputs) {
    INDArray isTooLow = outputs.lt(labels).castTo(outputs.dataType());
    return isTooLow.muli(2 * quantile - 1).addi(1 - quantile);
  }
}
