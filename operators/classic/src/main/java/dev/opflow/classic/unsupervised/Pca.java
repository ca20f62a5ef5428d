package dev.opflow.classic.unsupervised;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Preprocessor;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.classic.algebra.Algebra;
import dev.opflow.classic.algebra.Scatter;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.classic.inputs.Sums;
import dev.opflow.learning.encoding.Encoding;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Principal components, from the eigenvectors of the covariance. */
@Describe(
    id = "pca",
    title = "Principal components (PCA)",
    category = Category.PREPARE,
    icon = "chart-arrows",
    help =
        "Replaces many related columns by a few unrelated ones, which keep most of their variation.")
public final class Pca implements Preprocessor<Pca.Settings> {
  private static final String PREFIX = "pc";

  /** Shares of the variance that differ by less are equal. */
  private static final double ROUNDING = 1e-12;

  /** What to condense, and how far. */
  public record Settings(
      @Help("Leave empty for all numeric features; a chosen text counts by its categories")
          List<ColumnName> columns,
      @Help("How many components to make; leave empty to go by the variance")
          @Range(min = 1, max = Scatter.MAX_SIZE)
          Optional<Integer> components,
      @Help("The share of the variance that the components must keep")
          @Default("0.95")
          @Range(above = 0, max = 1)
          @ShownWhen(setting = "components", is = "")
          double variance,
      @Help("Brings numbers to a common scale; turn it off where they share one unit")
          @Default("true")
          boolean scale,
      @Help("Keeps the columns beside their components") boolean keepColumns) {}

  /** Adds the components pc1, pc2 and so on. */
  record Projection(Encoding encoding, LinearMap components, boolean keepsColumns)
      implements OnnxStep {
    @Override
    public List<ColumnName> inputs() {
      return Unlabelled.namesIn(encoding);
    }

    @Override
    public Batch apply(Batch rows) {
      double[][] scores =
          components.apply(Cells.of(encoding, rows, Workers.SERIAL), Workers.SERIAL);
      Set<String> taken = keepsColumns ? Set.copyOf(rows.names()) : Set.of();
      Map<String, Values> added = new LinkedHashMap<>();
      for (double[] ofComponent : scores) {
        added.put(
            Schema.freshName(nameOf(added.size()), taken::contains), new Numbers(ofComponent));
      }
      return (keepsColumns ? rows : Batch.ofRows(rows.rowCount())).with(added);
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
    List<Column> columns = columns(settings, schema);
    if (schema.isExact()
        && columns.stream().noneMatch(column -> column.type() == ColumnType.TEXT)) {
      requireInputs(settings, columns.size());
    }
    Encoding encoding = Encoding.standard(Table.empty(schema), columns, Fitting.SILENT);
    int count = settings.components().orElse(1);
    LinearMap unfitted = new LinearMap(new double[count][0], new double[count]);
    Schema known = schema.afterFitted(new Projection(encoding, unfitted, settings.keepColumns()));
    planning.output(
        Port.TABLE, settings.components().isPresent() ? known : known.withPending(PREFIX));
  }

  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    Unlabelled rows =
        Unlabelled.of(training, columns(settings, training.schema()), settings.scale(), fitting);
    Encoding encoding = rows.cells().encoding();
    requireInputs(settings, encoding.width());
    Scatter scatter = Scatter.of(rows.cells(), rows.weights(), fitting.workers());
    double total = scatter.variance();
    if (total <= 0) {
      throw new ProblemException(
          "None of the columns varies among the training rows, so they have no components.");
    }
    Algebra.Spectrum spectrum =
        Algebra.spectrum(
            scatter.matrix(), settings.components().orElse(encoding.width()), fitting.workers());
    double[] shares =
        Arrays.stream(spectrum.values()).map(value -> Math.max(0, value) / total).toArray();
    int count = settings.components().orElseGet(() -> countFor(settings.variance(), shares));
    double[][] loadings =
        Stream.of(scatter.directions(spectrum, count, fitting.workers()))
            .map(Pca::upright)
            .toArray(double[][]::new);
    double[] intercepts =
        Stream.of(loadings)
            .mapToDouble(loading -> -Sums.ofProducts(loading, scatter.means()))
            .toArray();
    ComponentViews.show(
        new ComponentViews.Report(Arrays.copyOf(shares, count), encoding.inputNames(), loadings),
        fitting);
    return new Projection(encoding, new LinearMap(loadings, intercepts), settings.keepColumns());
  }

  private static List<Column> columns(Settings settings, Schema schema) {
    return Unlabelled.columns(schema, settings.columns(), ColumnType::isNumeric);
  }

  private static void requireInputs(Settings settings, int inputs) {
    int wanted = settings.components().orElse(0);
    if (wanted > inputs) {
      throw new ProblemException(
          "components",
          "The columns give at most %s, not %d."
              .formatted(Wording.count(inputs, "component"), wanted));
    }
  }

  private static int countFor(double wanted, double[] shares) {
    int count = 1;
    for (double kept = shares[0]; kept < wanted - ROUNDING && count < shares.length; count++) {
      kept += shares[count];
    }
    return count;
  }

  /** A component's sign is arbitrary, so its largest loading is made positive. */
  private static double[] upright(double[] loadings) {
    double largest = 0;
    for (double loading : loadings) {
      largest = Math.abs(loading) > Math.abs(largest) + ROUNDING ? loading : largest;
    }
    double sign = Math.signum(largest);
    return Arrays.stream(loadings).map(loading -> sign * loading + 0.0).toArray(); // No -0.
  }

  static String nameOf(int component) {
    return PREFIX + (component + 1);
  }
}
