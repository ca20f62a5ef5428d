package dev.opflow.prepare.numbers;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Preprocessor;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Edges;
import dev.opflow.prepare.fitting.Ladder;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.OnnxLadder;
import dev.opflow.prepare.fitting.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Groups numbers into ranges. */
@Describe(
    id = "bin",
    title = "Bin",
    category = Category.PREPARE,
    icon = "chart-histogram",
    help = "Groups numbers into ranges, such as ages into age groups.")
public final class Bin implements Preprocessor<Bin.Settings> {
  /** Where the bins meet. */
  public enum Method {
    @Label("Equal numbers of rows")
    QUANTILE,
    @Label("Equal widths")
    WIDTH,
    @Label("My own edges")
    EDGES
  }

  /** What takes a number's place. */
  public enum Output {
    @Label("The range, as text")
    RANGE,
    @Label("The bin's number, from 0")
    INDEX
  }

  /** What to bin, and how. */
  public record Settings(
      @Help("Where the bins meet") @Default("quantile") Method method,
      @Help("Leave empty for all numeric features") @Numeric List<ColumnName> columns,
      @Help("How many bins a column gets at most")
          @Default("5")
          @Range(min = 2, max = 1_000)
          @ShownWhen(
              setting = "method",
              is = {"quantile", "width"})
          int bins,
      @Help("The numbers at which a new bin starts") @ShownWhen(setting = "method", is = "edges")
          List<Double> edges,
      @Help("What takes each number's place") @Default("range") Output output) {
    public Settings {
      if (method == Method.EDGES && edges.isEmpty()) {
        throw new ProblemException("edges", "Give at least one number at which a new bin starts.");
      }
    }
  }

  record Ranges(ColumnName column, Ladder edges, String[] names) implements OnnxStep {
    @Override
    public Batch apply(Batch rows) {
      return rows.with(column.name(), new Texts(edges.atOrBelow(rows.numbers(column)), names));
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      Tensor bins = Tensor.of(names).at(OnnxLadder.climb(edges, rows.cells(column)).places());
      return Map.of(column.name(), bins.replace(rows.isMissing(column), Tensor.of("")));
    }
  }

  record Indexes(ColumnName column, Ladder edges) implements OnnxStep {
    @Override
    public Batch apply(Batch rows) {
      Longs indexes = Longs.of(LongStream.rangeClosed(0, edges.rungs().length).toArray());
      return rows.with(column.name(), indexes.take(edges.atOrBelow(rows.numbers(column))));
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      Tensor bins = OnnxLadder.climb(edges, rows.cells(column)).places().as(Element.DOUBLE);
      return Map.of(column.name(), bins.replace(rows.isMissing(column), Double.NaN));
    }
  }

  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    List<Column> columns = Selection.numeric(training.schema(), settings.columns(), fitting);
    List<double[]> edges = edges(settings, training, columns, fitting.workers());
    Findings findings = new Findings("Bins", "Column", "Bins", "Edges");
    List<Step> steps = new ArrayList<>();
    List<String> fewer = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      ColumnName column = columns.get(index).reference();
      Ladder ladder = new Ladder(edges.get(index));
      List<String> spelled = spell(ladder.rungs());
      if (settings.method() != Method.EDGES && spelled.size() + 1 < settings.bins()) {
        fewer.add(column.name());
      }
      findings.add(column, spelled.size() + 1, String.join(", ", spelled));
      steps.add(
          switch (settings.output()) {
            case RANGE -> new Ranges(column, ladder, names(spelled));
            case INDEX -> new Indexes(column, ladder);
          });
    }
    if (!fewer.isEmpty()) {
      fitting.notice(
          "There are fewer than %d bins in %s, since many training rows share a value there."
              .formatted(settings.bins(), Wording.some(fewer)));
    }
    findings.show(fitting);
    return Step.all(steps);
  }

  private static List<double[]> edges(
      Settings settings, Table training, List<Column> columns, Workers workers) {
    return switch (settings.method()) {
      case QUANTILE -> Edges.ofEqualCounts(training, columns, settings.bins(), workers);
      case WIDTH ->
          Moments.of(training, columns).stream()
              .map(moments -> Edges.ofEqualWidth(moments, settings.bins()))
              .toList();
      case EDGES ->
          Collections.nCopies(
              columns.size(),
              settings.edges().stream()
                  .mapToDouble(edge -> edge + 0.0)
                  .sorted()
                  .distinct()
                  .toArray());
    };
  }

  /** The edges rounded for reading, unless two would then look the same. */
  private static List<String> spell(double[] edges) {
    List<String> rounded = DoubleStream.of(edges).mapToObj(Wording::number).distinct().toList();
    return rounded.size() == edges.length
        ? rounded
        : DoubleStream.of(edges).mapToObj(Spelling::of).toList();
  }

  private static String[] names(List<String> edges) {
    if (edges.isEmpty()) {
      return new String[] {"all"};
    }
    String[] names = new String[edges.size() + 1];
    names[0] = "< " + edges.getFirst();
    for (int bin = 1; bin < edges.size(); bin++) {
      names[bin] = edges.get(bin - 1) + " to < " + edges.get(bin);
    }
    names[edges.size()] = "≥ " + edges.getLast();
    return names;
  }
}
