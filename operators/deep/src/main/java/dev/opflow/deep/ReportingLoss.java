package dev.opflow.deep;

import dev.opflow.learning.training.Batches;
import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.activations.IActivation;
import org.nd4j.linalg.activations.impl.ActivationIdentity;
import org.nd4j.linalg.activations.impl.ActivationSoftmax;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.lossfunctions.ILossFunction;

/**
 * A loss that keeps what it sees of the latest batch, which saves the training loop a second pass.
 * It also supplies the row weights, and the softmax for classes, since the network's own outputs
 * are plain sums.
 */
@SuppressWarnings("serial") // Deeplearning4j demands the interface, but nothing is serialised.
final class ReportingLoss implements ILossFunction {
  private final ILossFunction loss;
  private final IActivation activation;
  private final boolean hasClasses;
  private INDArray weights = Nd4j.empty();
  private float[] guesses = {};
  private double sum;

  ReportingLoss(ILossFunction loss, boolean hasClasses) {
    this.loss = loss;
    this.hasClasses = hasClasses;
    activation = hasClasses ? new ActivationSoftmax() : new ActivationIdentity();
  }

  /**
   * Takes the weights of the next batch's rows. A mask would not do: Deeplearning4j applies one
   * more than once, which is right only for 0 and 1.
   */
  void weigh(Batches batch) {
    float[] factors = new float[batch.size()];
    for (int place = 0; place < factors.length; place++) {
      factors[place] = batch.weight(place);
    }
    weights = Nd4j.create(factors, factors.length, 1);
  }

  /** Takes note of a batch's outputs. */
  void observe(INDArray labels, INDArray outputs) {
    sum = computeScoreArray(labels, outputs, activation, weights).sumNumber().doubleValue();
    guesses = (hasClasses ? outputs.argMax(1) : outputs).toFloatVector();
  }

  /** Tells the training loop the loss and the guesses of the batch that was observed last. */
  void reportTo(Batches batch) {
    batch.addLoss(sum);
    for (int place = 0; place < guesses.length; place++) {
      batch.guess(place, guesses[place]);
    }
  }

  @Override
  public double computeScore(
      INDArray labels, INDArray outputs, IActivation own, INDArray mask, boolean average) {
    observe(labels, outputs);
    return average ? sum / guesses.length : sum;
  }

  @Override
  public INDArray computeScoreArray(
      INDArray labels, INDArray outputs, IActivation own, INDArray mask) {
    return loss.computeScoreArray(labels, outputs, activation, null)
        .reshape(weights.shape())
        .muli(weights);
  }

  @Override
  public INDArray computeGradient(
      INDArray labels, INDArray outputs, IActivation own, INDArray mask) {
    return loss.computeGradient(labels, outputs, activation, null).muliColumnVector(weights);
  }

  @Override
  public Pair<Double, INDArray> computeGradientAndScore(
      INDArray labels, INDArray outputs, IActivation own, INDArray mask, boolean average) {
    return Pair.of(
        computeScore(labels, outputs, own, mask, average),
        computeGradient(labels, outputs, own, mask));
  }

  @Override
  public String name() {
    return loss.name();
  }
}
