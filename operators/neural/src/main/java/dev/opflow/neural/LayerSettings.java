package dev.opflow.neural;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.view.Wording;
import dev.opflow.neural.network.Architecture;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The regularisation of the layers. Each list holds one value for all layers, or one for each. */
public record LayerSettings(
    @Help("The share of units that sit out each step: one value, or one for each hidden layer")
        @Range(min = 0, below = 1)
        @ShownWhen(
            setting = "solver",
            is = {"adam", "adamw", "sgd"})
        List<Double> dropout,
    @Label("Batch normalisation")
        @Help("Standardise each unit's sum over the batch: one value, or one for each hidden layer")
        @Advanced
        List<Boolean> batchNorm,
    @Label("L1")
        @Help("A penalty that drives weights to zero: one value, or one for each layer")
        @Advanced
        @Range(min = 0, max = 1e6)
        List<Double> l1,
    @Label("L2")
        @Help("A penalty that keeps weights small: one value, or one for each layer")
        @Advanced
        @Range(min = 0, max = 1e6)
        List<Double> l2) {

  /**
   * Hidden layers of these widths and an output layer, regularised as stated or else by default.
   *
   * @throws ProblemException if a list does not fit the number of layers
   */
  List<Architecture.Layer> layers(
      List<Integer> hidden, int outputs, double defaultDropout, double defaultL2) {
    int count = hidden.size();
    List<Double> dropouts = perLayer("dropout", dropout, defaultDropout, count, false);
    List<Boolean> norms = perLayer("batchNorm", batchNorm, false, count, false);
    List<Double> l1s = perLayer("l1", l1, 0.0, count, true);
    List<Double> l2s = perLayer("l2", l2, defaultL2, count, true);
    List<Architecture.Layer> layers = new ArrayList<>();
    for (int layer = 0; layer < count; layer++) {
      layers.add(
          new Architecture.Layer(
              hidden.get(layer),
              norms.get(layer),
              dropouts.get(layer),
              l1s.get(layer),
              l2s.get(layer)));
    }
    layers.add(
        new Architecture.Layer(outputs, false, 0, ofOutput(l1s, count), ofOutput(l2s, count)));
    return List.copyOf(layers);
  }

  /** A list of the hidden layers alone leaves the output layer free. */
  private static double ofOutput(List<Double> penalties, int hiddenCount) {
    return penalties.size() > hiddenCount ? penalties.getLast() : 0;
  }

  private static <T> List<T> perLayer(
      String setting, List<T> stated, T fallback, int hiddenCount, boolean fitsOutput) {
    if (stated.size() <= 1) {
      return Collections.nCopies(hiddenCount + 1, stated.isEmpty() ? fallback : stated.getFirst());
    }
    if (stated.size() == hiddenCount || (fitsOutput && stated.size() == hiddenCount + 1)) {
      return stated;
    }
    throw new ProblemException(
        setting,
        "\"%s\" has %d values, but the network has %s. Give one value for all, or one for each%s."
            .formatted(
                setting,
                stated.size(),
                Wording.count(hiddenCount, "hidden layer"),
                fitsOutput ? ", with or without the output layer" : ""));
  }
}
