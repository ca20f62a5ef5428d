package dev.opflow.prepare.generate;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Role;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Makes up rows by the very rule that Opflow has drawn. */
public final class PythonGenerator {
  private PythonGenerator() {}

  /** Writes the node's code. */
  public static void write(GenerateData.Settings settings, PythonNode node) {
    node.differs("NumPy draws other rows by the same rule.");
    Call rows =
        switch (Rule.of(settings, new SplittableRandom(node.seed()))) {
          case Rule.Clusters(double[][] centres, int features, int perClass, double noise) ->
              Call.of("make_clusters", labels(node), List.of(centres), features)
                  .with("per_class", perClass, 1)
                  .with("noise", noise);
          case Rule.Plane(double[] weights, double noise) ->
              Call.of("make_plane", settings.rows(), weights).with("noise", noise);
          case Rule.Moons(double noise) -> Call.of("make_moons", labels(node)).with("noise", noise);
          case Rule.Spirals(_, double noise) ->
              Call.of("make_spirals", labels(node)).with("noise", noise);
        };
    node.code(
        "%s = %s",
        node.output("generated"),
        rows.with(
            "random",
            Code.of(
                "np.random.default_rng([SEED, %s])", Integer.toUnsignedLong(settings.sample()))));
  }

  private static Map<String, Long> labels(PythonNode node) {
    Column label = node.outputSchema().find(Role.LABEL).orElseThrow();
    return new TreeMap<>(node.outputRows().orElseThrow().counts(label.reference()));
  }
}
