package dev.opflow.classic.unsupervised;

import dev.opflow.api.Feedback;
import dev.opflow.api.Fitting;
import dev.opflow.api.table.Schema;
import dev.opflow.api.view.Findings;
import dev.opflow.classic.inputs.BarCharts;
import dev.opflow.classic.inputs.Units;
import dev.opflow.learning.encoding.ColumnEncoding;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.OneHot;
import dev.opflow.learning.encoding.Standardised;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What clusters tell the user. */
final class ClusterViews {
  private static final int MAX_SHOWN_CLUSTERS = 50;

  private ClusterViews() {}

  /**
   * The figures for scripts.
   *
   * @param inertia the weighted sum of squared distances from the centres, in scaled units
   */
  record Report(double inertia, int iterations, List<Cluster> clusters) {}

  /**
   * A cluster's share of the weight, and its centre: a mean for each number, a share for each
   * category.
   */
  record Cluster(String name, double share, Map<String, Double> centre) {}

  static void show(Lloyd.Result result, Encoding encoding, Units units, Fitting fitting) {
    showCentres(result, encoding, units, fitting);
    List<Cluster> clusters =
        IntStream.range(0, result.centres().length)
            .mapToObj(
                index ->
                    new Cluster(
                        KMeans.nameOf(index),
                        result.shares()[index],
                        inOwnUnits(result.centres()[index], encoding)))
            .toList();
    fitting.show(
        BarCharts.ofFirst(
            "Cluster sizes",
            "Share of the rows",
            clusters.stream().map(Cluster::name).toList(),
            result.shares()));
    fitting.report(new Report(result.inertia(), result.iterations(), clusters));
  }

  private static Map<String, Double> inOwnUnits(double[] centre, Encoding encoding) {
    Map<String, Double> values = new LinkedHashMap<>();
    for (ColumnEncoding column : encoding.columns()) {
      for (String input : column.inputNames()) {
        double value = centre[values.size()];
        values.put(
            Schema.freshName(input, values::containsKey),
            column instanceof Standardised scaling ? Units.unscale(value, scaling) : value);
      }
    }
    return values;
  }

  private static void showCentres(
      Lloyd.Result result, Encoding encoding, Units units, Feedback feedback) {
    List<double[]> centres = Stream.of(result.centres()).limit(MAX_SHOWN_CLUSTERS).toList();
    Findings grid =
        new Findings(
            "Cluster centres",
            Stream.concat(
                    Stream.of("Column"),
                    IntStream.range(0, centres.size()).mapToObj(KMeans::nameOf))
                .toArray(String[]::new));
    int input = 0;
    for (ColumnEncoding column : encoding.columns()) {
      List<String> row = new ArrayList<>(List.of(column.column()));
      for (double[] centre : centres) {
        row.add(
            column instanceof Standardised scaling
                ? units.spell(scaling.column(), Units.unscale(centre[input], scaling))
                : Units.commonest((OneHot) column, centre, input));
      }
      grid.add(row.toArray());
      input += column.width();
    }
    grid.show(feedback);
  }
}
