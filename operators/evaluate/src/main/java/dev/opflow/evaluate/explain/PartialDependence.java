package dev.opflow.evaluate.explain;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Input;
import dev.opflow.api.model.Model;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.ColumnsOf;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Shows how the mean answer follows one column. */
@Describe(
    id = "partial-dependence",
    title = "Partial dependence",
    category = Category.EVALUATE,
    icon = "chart-line",
    help =
        "Shows how the model's mean answer changes as one column goes from low to high while the others stay as they are.")
public final class PartialDependence implements Operator<PartialDependence.Settings> {
  private static final int DEFAULT_COLUMNS = 4;
  private static final int MAX_CURVES = 12;

  /** Beyond these shares of the training rows, too few are left to trust the model. */
  private static final double LOW = 0.05;

  private static final double HIGH = 0.95;
  private static final Schema RESULT =
      Schema.of(
          Column.of("feature", ColumnType.TEXT),
          Column.of("value", ColumnType.TEXT),
          Column.of("target", ColumnType.TEXT),
          Column.of("mean", ColumnType.NUMBER));

  /** Every setting has a default. */
  public record Settings(
      @Help("The columns to vary; by default, the four that matter most") @ColumnsOf("model")
          List<ColumnName> columns,
      @Help("The most values to try in each column")
          @Default("20")
          @Range(min = 2, max = 200)
          @Advanced
          int points,
      @Help("Of more rows than this, a sample is used")
          @Default("1000")
          @Range(min = 10, max = 1_000_000)
          @Advanced
          int maxRows) {}

  /**
   * One column's curves.
   *
   * @param means for each class, or for the number, the mean answer at each value
   */
  private record Curves(Input input, Values values, double[][] means) {}

  @Override
  public List<Port> inputs() {
    return List.of(Port.MODEL, Evidence.ROWS);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.WHOLE_TABLE);
  }

  /** The driver gets the same sample that one machine would draw. */
  @Override
  public boolean needsOneMachine(Settings settings) {
    return false;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    planning.output(Port.TABLE, RESULT);
  }

  @Override
  public void run(Settings settings, Context context) {
    Model model = context.input(Port.MODEL);
    Probe probe = new Probe(model, context.workers());
    Evidence evidence = Evidence.of(probe, context);
    Batch rows = evidence.heldOut(settings.maxRows(), context).whole();
    Experiment experiment = new Experiment(probe, evidence.inputs(rows));
    List<Input> inputs =
        settings.columns().isEmpty()
            ? experiment.strongest(probe.inputs(), DEFAULT_COLUMNS, context.seed())
            : settings.columns().stream()
                .distinct()
                .map(name -> probe.input("columns", name))
                .toList();
    List<String> targets =
        model.classes().count() == 0
            ? List.of(model.signature().label().name())
            : model.classes().names();
    // Of two classes, one curve mirrors the other.
    List<String> drawn =
        evidence
            .positiveClass()
            .map(List::of)
            .orElse(targets.subList(0, Math.min(MAX_CURVES, targets.size())));
    if (targets.size() > MAX_CURVES) {
      context.notice(
          "The charts show the first %d classes. The table has them all.".formatted(MAX_CURVES));
    }
    List<Batch> batches = new ArrayList<>();
    for (Input input : inputs) {
      Curves curves = trace(experiment, input, grid(input, settings.points()), context.workers());
      batches.addAll(cells(curves, targets));
      context.show(chart(curves, targets, drawn, model));
      context.progress((double) batches.size() / targets.size() / inputs.size());
    }
    context.output(Port.TABLE, context.table(RESULT, batches));
  }

  /** The commonest texts, or all of a few numbers, or else numbers at even distances. */
  private static Values grid(Input input, int points) {
    if (input.column().type() == ColumnType.TEXT) {
      return Texts.of(input.counts().keySet().stream().limit(points).toArray(String[]::new));
    }
    double[] occurring = DoubleStream.of(input.percentiles()).distinct().toArray();
    if (occurring.length <= points) {
      return input.cells(occurring);
    }
    double low = input.numberAt(LOW);
    double width = (input.numberAt(HIGH) - low) / (points - 1);
    Values even =
        input.cells(IntStream.range(0, points).mapToDouble(point -> low + point * width).toArray());
    return input.cells(DoubleStream.of(even.numbers()).distinct().toArray());
  }

  private static Curves trace(Experiment experiment, Input input, Values values, Workers workers) {
    double[][] means = new double[experiment.answers().length][values.size()];
    workers.forEach(
        values.size(),
        point -> {
          int[] everywhere = new int[experiment.rowCount()];
          Arrays.fill(everywhere, point);
          double[][] answers = experiment.answersWith(input, values.take(everywhere));
          for (int target = 0; target < answers.length; target++) {
            means[target][point] = Moments.of(answers[target]).mean();
          }
        });
    return new Curves(input, values, means);
  }

  private static List<Batch> cells(Curves curves, List<String> targets) {
    int[] same = new int[curves.values().size()];
    return IntStream.range(0, targets.size())
        .mapToObj(
            target ->
                Batch.ofRows(same.length)
                    .with("feature", Texts.of(curves.input().name()).take(same))
                    .with("value", Texts.from(curves.values()))
                    .with("target", Texts.of(targets.get(target)).take(same))
                    .with("mean", new Numbers(curves.means()[target])))
        .toList();
  }

  private static Chart chart(Curves curves, List<String> targets, List<String> drawn, Model model) {
    Values values = curves.values();
    boolean isNumeric = values.type().isNumeric();
    boolean isOrdered = values.type() != ColumnType.TEXT && values.type() != ColumnType.BOOLEAN;
    double[] x =
        isNumeric ? values.numbers() : IntStream.range(0, values.size()).asDoubleStream().toArray();
    List<String> categories =
        isNumeric
            ? List.of()
            : IntStream.range(0, x.length)
                .mapToObj(point -> Wording.brief(requireNonNull(values.text(point))))
                .toList();
    // Bars would start at 0, and could not share the curves' scale.
    Chart.Mark mark = isOrdered ? Chart.Mark.LINE : Chart.Mark.DOT;
    return new Chart(
        "Partial dependence",
        Chart.Axis.ofColumn(curves.input().name()).listing(categories),
        Chart.Axis.ofColumn(drawn.size() == 1 ? drawn.getFirst() : "")
            .titled(model.classes().count() == 0 ? "Mean prediction" : "Mean probability"),
        drawn.stream()
            .map(name -> new Chart.Series(name, mark, x, curves.means()[targets.indexOf(name)]))
            .toList());
  }
}
