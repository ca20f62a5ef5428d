package dev.opflow.deep.parts;

import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.Variant;
import dev.opflow.api.table.Spelling;
import org.deeplearning4j.nn.conf.dropout.GaussianNoise;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.Layer;

/** One hidden layer. It is stored in the model, so it is a record of plain data. */
public interface DeepLayer {
  /** The most units that a layer may have. */
  int MAX_WIDTH = 100_000;

  /** A new configuration for a layer that takes that many values for each row. */
  Layer configure(int inputs);

  /** What the layer does, in a few words. */
  String summary();

  /** Weighted sums of all inputs. */
  @Variant(id = "dense", title = "Dense", help = "Each unit is a weighted sum of all inputs")
  record Dense(
      @Default("64") @Range(min = 1, max = MAX_WIDTH) int units,
      @Default("relu") Nonlinearity activation)
      implements DeepLayer {
    @Override
    public Layer configure(int inputs) {
      return new DenseLayer.Builder()
          .nOut(units)
          .activation(activation.function())
          .weightInit(activation.initialisation())
          .build();
    }

    @Override
    public String summary() {
      return activation == Nonlinearity.NONE ? "dense" : "dense, " + activation;
    }
  }

  /** Batch normalisation (Ioffe and Szegedy, 2015). */
  @Variant(
      id = "batch-norm",
      title = "Batch normalisation",
      help = "Centres and scales each value over the rows of a batch, which steadies training")
  record BatchNorm() implements DeepLayer {
    @Override
    public Layer configure(int inputs) {
      return new BatchNormalization.Builder().useLogStd(false).build();
    }

    @Override
    public String summary() {
      return "batch normalisation";
    }
  }

  /** An activation by itself, as after batch normalisation. */
  @Variant(id = "activation", title = "Activation", help = "Bends each value by a function")
  record Activation(@Default("relu") Nonlinearity function) implements DeepLayer {
    @Override
    public Layer configure(int inputs) {
      return new ActivationLayer.Builder().activation(function.function()).build();
    }

    @Override
    public String summary() {
      return function.toString();
    }
  }

  /** Inverted dropout: the values that stay are scaled up, so that prediction needs no change. */
  @Variant(
      id = "dropout",
      title = "Dropout",
      help = "Sets a random share of the values to 0 during training, against overfitting")
  record Dropout(@Default("0.2") @Range(min = 0, below = 1) double rate) implements DeepLayer {
    @Override
    public Layer configure(int inputs) {
      double kept = 1 - rate;
      return new DropoutLayer.Builder(kept).build();
    }

    @Override
    public String summary() {
      return "dropout " + Spelling.of(rate);
    }
  }

  /** Additive noise. */
  @Variant(
      id = "gaussian-noise",
      title = "Gaussian noise",
      help = "Adds random noise to each value during training, against overfitting")
  record Noise(@Default("0.1") @Range(above = 0) double deviation) implements DeepLayer {
    @Override
    public Layer configure(int inputs) {
      return new DropoutLayer.Builder(new GaussianNoise(deviation)).build();
    }

    @Override
    public String summary() {
      return "noise " + Spelling.of(deviation);
    }
  }
}
