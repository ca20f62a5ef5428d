package dev.opflow.classic.unsupervised;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Fitting;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Preprocessor;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Training;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import dev.opflow.classic.inputs.BarCharts;
import dev.opflow.classic.inputs.Block;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.Units;
import dev.opflow.learning.encoding.ColumnEncoding;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.OneHot;
import dev.opflow.learning.encoding.Standardised;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Groups similar rows around centres. */
@Describe(
    id = "k-means",
    title = "Clusters (k-means)",
    category = Category.PREPARE,
    icon = "circles",
    help = "Finds groups of similar rows, and adds a column that names each row's group.")
public final class KMeans implements Preprocessor<KMeans.Settings> {
  private static final int MAX_SHOWN_CLUSTERS = 50;

  /** What to group by, and how. */
  public record Settings(
      @Help("How many groups to find") @Default("3") @Range(min = 2, max = 1_000) int clusters,
      @Help("Leave empty for all features") List<ColumnName> columns,
      @Help("Brings numbers to a common scale; turn it off where they share one unit")
          @Default("true")
          boolean scale,
      @Help("Also adds each row's distance from its centre, which shows unusual rows")
          boolean addDistance,
      @Advanced
          @Help("How often to start from other rows; the tightest result is kept")
          @Default("10")
          @Range(min = 1, max = 1_000)
          int starts,
      @Advanced @Help("The most steps that the solver takes") @Default("300") @Range(min = 1)
          int maxIterations) {}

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

  /** Adds the name of the nearest centre: C1 for the largest cluster, and so on. */
  record Assignment(Encoding encoding, double[][] centres, boolean addsDistance)
      implements OnnxStep {
    @Override
    public List<ColumnName> inputs() {
      return Unlabelled.namesIn(encoding);
    }

    @Override
    public Batch apply(Batch rows) {
      Cells cells = Cells.of(encoding, rows, Workers.SERIAL);
      Centres nearest = new Centres(centres);
      int[] clusters = new int[rows.rowCount()];
      double[] distances = new double[rows.rowCount()];
      for (int index = 0; index < cells.blockCount(); index++) {
        Block block = cells.borrow(index);
        int[] ofBlock = new int[block.rows()];
        double[] offsets = nearest.assign(block, ofBlock, (_, _) -> {});
        System.arraycopy(ofBlock, 0, clusters, block.start(), block.rows());
        double[] lengths = block.squaredLengths();
        for (int row = 0; row < block.rows(); row++) {
          distances[block.start() + row] =
              Math.sqrt(Centres.squaredDistance(lengths[row], offsets[row]));
        }
      }
      String[] names =
          IntStream.range(0, centres.length).mapToObj(KMeans::nameOf).toArray(String[]::new);
      Predicate<String> taken = rows.names()::contains;
      Batch assigned = rows.with(Schema.freshName("cluster", taken), new Texts(clusters, names));
      return addsDistance
          ? assigned.with(Schema.freshName("cluster_distance", taken), new Numbers(distances))
          : assigned;
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      return OnnxUnsupervised.of(this, rows);
    }
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.LEARNS, Trait.WHOLE_TABLE);
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    Encoding encoding =
        Encoding.standard(Table.empty(schema), columns(settings, schema), Fitting.SILENT);
    planning.output(
        Port.TABLE,
        schema.afterFitted(new Assignment(encoding, new double[0][], settings.addDistance())));
  }

  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    List<Column> candidates = columns(settings, training.schema());
    List<Column> columns =
        settings.columns().isEmpty()
            ? Training.withoutIds(candidates, training, fitting)
            : candidates;
    Unlabelled rows = Unlabelled.of(training, columns, settings.scale(), fitting);
    Lloyd.Result result =
        new Lloyd(rows, fitting.workers())
            .bestOf(settings.starts(), settings.clusters(), settings.maxIterations(), fitting);
    if (result.centres().length < settings.clusters()) {
      fitting.notice(
          "The training rows are so much alike that they make only %s, not %d."
              .formatted(Wording.count(result.centres().length, "cluster"), settings.clusters()));
    }
    Encoding encoding = rows.cells().encoding();
    showCentres(result, encoding, new Units(columns), fitting);
    List<Cluster> clusters =
        IntStream.range(0, result.centres().length)
            .mapToObj(
                index ->
                    new Cluster(
                        nameOf(index),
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
    return new Assignment(encoding, result.centres(), settings.addDistance());
  }

  private static List<Column> columns(Settings settings, Schema schema) {
    return Unlabelled.columns(schema, settings.columns(), _ -> true);
  }

  static String nameOf(int cluster) {
    return "C" + (cluster + 1);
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
