package dev.opflow.neural.network;

import dev.opflow.api.settings.Label;
import java.util.SplittableRandom;

/** How the first weights are drawn. */
public enum Initialisation {
  /** Uniform, with the variance 2 / (inputs + outputs). */
  GLOROT,
  /** Normal, with the variance 2 / inputs. */
  HE,
  /** Normal, with the variance 1 / inputs. */
  @Label("LeCun")
  LECUN;

  double draw(int inputs, int outputs, SplittableRandom random) {
    return switch (this) {
      case GLOROT -> random.nextDouble(-1, 1) * Math.sqrt(6.0 / (inputs + outputs));
      case HE -> random.nextGaussian() * Math.sqrt(2.0 / inputs);
      case LECUN -> random.nextGaussian() * Math.sqrt(1.0 / inputs);
    };
  }
}
