package example;

import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.Variant;
import dev.opflow.deep.parts.DeepLayer;
import org.deeplearning4j.nn.conf.distribution.NormalDistribution;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.weightnoise.WeightNoise;

/** A linear layer whose weights get fresh noise in each training step, and none in prediction. */
@Variant(id = "noisy-linear", title = "Noisy linear", help = "Weighted sums with noisy weights")
public record NoisyLinear(
    @Default("64") @Range(min = 1, max = MAX_WIDTH) int units,
    @Help("The noise in each sum, for inputs of size 1") @Default("0.1") @Range(above = 0)
        double noise)
    implements DeepLayer {
  @Override
  public Layer configure(int inputs) {
    NormalDistribution perWeight = new NormalDistribution(0, noise / Math.sqrt(inputs));
    return new DenseLayer.Builder().nOut(units).weightNoise(new WeightNoise(perWeight)).build();
  }

  @Override
  public String summary() {
    return "noisy linear";
  }
}
