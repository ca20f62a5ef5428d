package dev.opflow.learning.report;

import java.util.List;

/**
 * What a trained network looks like inside. Of several that are averaged, it describes the first.
 *
 * @param firstWeights for each input, its weight in each unit of the first layer; may be empty
 * @param networks how many networks the model averages
 * @param parameters the numbers that all of them learned
 */
public record Anatomy(
    List<String> inputNames,
    List<Layer> layers,
    double[][] firstWeights,
    int networks,
    long parameters) {
  /**
   * One layer.
   *
   * @param description what it does, such as "relu, dropout 0.2"
   * @param gradient the loss's slope in each of its weights in the last step; may be empty
   */
  public record Layer(String description, int units, long parameters, float[] gradient) {}
}
