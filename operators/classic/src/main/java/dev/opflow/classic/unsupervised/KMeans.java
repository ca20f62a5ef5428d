package dev.opflow.classic.unsupervised;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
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
import dev.opflow.api.view.Wording;
import dev.opflow.classic.inputs.Block;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.Units;
import dev.opflow.learning.encoding.Encoding;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Groups similar rows around centres. */
@Describe(
    id = "k-means",
    title = "Clusters (k-means)",
    category = Category.PREPARE,
    icon = "circles",
    help = "Finds groups of similar rows, and adds a column that names each row's group.")
public final class KMeans implements Preprocessor<KMeans.Settings> {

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
    ClusterViews.show(result, encoding, new Units(columns), fitting);
    return new Assignment(encoding, result.centres(), settings.addDistance());
  }

  private static List<Column> columns(Settings settings, Schema schema) {
    return Unlabelled.columns(schema, settings.columns(), _ -> true);
  }

  static String nameOf(int cluster) {
    return "C" + (cluster + 1);
  }
}
