package dev.opflow.evaluate.explain;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.model.Input;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Task;
import dev.opflow.api.settings.ColumnsOf;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Regions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Maps a model's answers over two columns. */
@Describe(
    id = "decision-boundary",
    title = "Decision boundary",
    category = Category.EVALUATE,
    icon = "layers-intersect",
    help =
        "Maps what the model answers for any two values of two columns, shaded by how sure it is, with real rows on top.")
public final class DecisionBoundary implements Operator<DecisionBoundary.Settings> {
  private static final int MAX_DOTS = 800;

  /** By default, the two numeric columns that matter most. */
  public record Settings(
      @Label("Across")
          @Help("A numeric column; by default, one that matters most")
          @ColumnsOf("model")
          @Numeric
          Optional<ColumnName> x,
      @Label("Up")
          @Help("A numeric column; by default, one that matters most")
          @ColumnsOf("model")
          @Numeric
          Optional<ColumnName> y) {
    public Settings {
      if (x.isPresent() && x.equals(y)) {
        throw new ProblemException(
            "y",
            "The column \"%s\" is on both axes. Choose two different columns.".formatted(x.get()));
      }
    }
  }

  @Override
  public List<Port> inputs() {
    return List.of(Port.MODEL, Evidence.ROWS);
  }

  @Override
  public List<Port> outputs() {
    return List.of();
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
  public void plan(Settings settings, Planning planning) {}

  @Override
  public void run(Settings settings, Context context) {
    Model model = context.input(Port.MODEL);
    Probe probe = new Probe(model, context.workers());
    Evidence evidence = Evidence.of(probe, context);
    Batch rows = evidence.anyRows(MAX_DOTS, context.seed());
    Batch inputs = evidence.inputs(rows);
    List<Input> axes = axes(settings, probe, inputs, context.seed());
    Input across = axes.getFirst();
    Input up = axes.getLast();
    Regions.Dots dots =
        new Regions.Dots(
            inputs.values(across.name()).numbers(),
            inputs.values(up.name()).numbers(),
            evidence.labels(rows).map(labels -> actual(model, labels)).orElse(new double[0]));
    context.show(new Plane(probe, across, up).regions(dots));
    context.report(Map.of("x", across.name(), "y", up.name()));
    if (probe.inputs().size() > 2) {
      context.notice(
          "On the map, every other column has its typical value. The dots, a sample of real rows, have their own.");
    }
  }

  private static List<Input> axes(Settings settings, Probe probe, Batch rows, long seed) {
    Optional<Input> x = settings.x().map(column -> stated(probe, "x", column));
    Optional<Input> y = settings.y().map(column -> stated(probe, "y", column));
    if (x.isPresent() && y.isPresent()) {
      return List.of(x.get(), y.get());
    }
    List<String> taken = Stream.concat(x.stream(), y.stream()).map(Input::name).toList();
    List<Input> free =
        probe.inputs().stream()
            .filter(input -> canBeAxis(input) && !taken.contains(input.name()))
            .toList();
    if (free.size() + taken.size() < 2) {
      throw new ProblemException(
          "A map needs two numeric columns that vary, and the model reads fewer. Use Partial dependence instead.");
    }
    Deque<Input> strongest = new ArrayDeque<>(new Experiment(probe, rows).strongest(free, 2, seed));
    return List.of(x.orElseGet(strongest::remove), y.orElseGet(strongest::remove));
  }

  private static Input stated(Probe probe, String setting, ColumnName column) {
    Input input = probe.input(setting, column);
    if (!canBeAxis(input)) {
      throw new ProblemException(
          setting, "The column \"%s\" has no numbers that vary. Choose another.".formatted(column));
    }
    return input;
  }

  private static boolean canBeAxis(Input input) {
    return input.column().type().isNumeric() && input.numberAt(0) < input.numberAt(1);
  }

  private static double[] actual(Model model, Values labels) {
    return model.signature().task() == Task.NUMBERS
        ? labels.numbers()
        : IntStream.of(model.classes().indexesOf(labels))
            .mapToDouble(index -> index < 0 ? Double.NaN : index)
            .toArray();
  }
}
