package dev.opflow.prepare.categories;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Findings;
import dev.opflow.prepare.fitting.Room;
import dev.opflow.prepare.fitting.Selection;
import dev.opflow.prepare.fitting.Target;
import dev.opflow.prepare.fitting.Vocabulary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

/** Replaces each category by the mean label of its training rows. */
@Describe(
    id = "encode-target",
    title = "Target encoding",
    category = Category.PREPARE,
    icon = "target",
    help =
        "Replaces each category by its average label, which suits columns with many categories. No row's own label goes into its number.")
public final class EncodeTarget implements Operator<EncodeTarget.Settings> {
  /** What to encode, and how cautiously. */
  public record Settings(
      @Help("Leave empty for all text features") List<ColumnName> columns,
      @Help("A category with this many rows gets half its own average and half the overall one")
          @Default("10")
          @Range(min = 0)
          double smoothing,
      @Help("Training rows are dealt into folds, and each fold is encoded by the others")
          @Default("5")
          @Range(min = 2, max = 20)
          @Advanced
          int folds,
      @Label("The label's numbers are classes")
          @Help("Treats a numeric label as classes, not as a quantity")
          @Advanced
          boolean labelIsClass) {}

  /**
   * Replaces a column by one or more columns of means.
   *
   * @param means for each output, the mean for each code of the vocabulary
   */
  record Means(ColumnName column, Vocabulary vocabulary, List<String> outputs, double[][] means)
      implements OnnxStep {
    @Override
    public boolean readsCategories() {
      return true;
    }

    @Override
    public Batch apply(Batch rows) {
      int[] codes = vocabulary.encode(rows.values(column));
      Map<String, Values> columns = new LinkedHashMap<>();
      outputs.forEach(name -> columns.put(name, new Numbers(means[columns.size()]).take(codes)));
      return Batch.of(codes.length, columns);
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      Tensor codes = vocabulary.encode(column, rows);
      Map<String, Tensor> columns = new HashMap<>();
      outputs.forEach(name -> columns.put(name, Tensor.of(means[columns.size()]).at(codes)));
      return columns;
    }
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.LEARNS, Trait.WHOLE_TABLE);
  }

  /** The label and the encoded columns come to the driver, and the others stay. */
  @Override
  public boolean needsOneMachine(Settings settings) {
    return false;
  }

  /** Whether a column was made by this operator, or from one that was. */
  public static boolean isBehind(Column column) {
    return column.derivations().stream().anyMatch(made -> made.step() instanceof Means);
  }

  @Override
  public boolean keepsRows() {
    return true;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    planning.output(
        Port.TABLE, Selection.undecided(schema, Categories.candidates(schema, settings.columns())));
    Target.labelOf(schema);
    if (schema.find(Role.SAMPLING).isPresent()) {
      throw new ProblemException(
          "The rows were already balanced, and the copy of a row would give that row's label away. Put Balance after this node.");
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    Target target = Target.of(table.schema(), settings.labelIsClass());
    Table training = labelledTraining(table, target);
    List<Categories> columns = Categories.of(training, settings.columns(), context);
    Table here = table.fetch(needed(table.schema(), target, columns));
    Batch rows = here.whole();
    Outcomes outcomes = Outcomes.of(target, training, rows);
    Room.forColumns(
        (double) columns.size() * outcomes.count(),
        table.rowCount(),
        "columns",
        "Each class of the label needs a column, so choose fewer columns.");
    Folds folds = Folds.deal(here, target, settings.folds(), context.seed());
    List<TargetMeans> encoded =
        context
            .workers()
            .map(
                columns,
                categories ->
                    TargetMeans.of(
                        categories,
                        rows,
                        outcomes,
                        folds,
                        settings.smoothing(),
                        context.workers()));
    context.output(Port.TABLE, withCells(table, encoded));
    Findings findings =
        new Findings(
            "Average label", "Column", "Category", "Training rows", "Average of", "Becomes");
    encoded.forEach(column -> column.describe(outcomes, findings));
    findings.show(context);
  }

  private static Table labelledTraining(Table table, Target target) {
    Table training = target.labelled(table.part(Part.TRAIN));
    if (training.rowCount() < 2) {
      throw new ProblemException(
          "Encoding needs at least two training rows with a value in the label \"%s\"."
              .formatted(target.column().name()));
    }
    return training;
  }

  private static List<Column> needed(Schema schema, Target target, List<Categories> encoded) {
    List<Column> columns = new ArrayList<>(List.of(target.column()));
    schema.find(Role.PART).ifPresent(columns::add);
    encoded.forEach(categories -> columns.add(categories.column()));
    return columns;
  }

  /** The columns come from the steps, but have cells in which training rows are out of fold. */
  private static Table withCells(Table table, List<TargetMeans> encoded) {
    Schema schema =
        table.schema().afterFitted(Step.all(encoded.stream().map(TargetMeans::step).toList()));
    IdentityHashMap<Step, TargetMeans> byStep = new IdentityHashMap<>();
    encoded.forEach(column -> byStep.put(column.step(), column));
    SequencedMap<Column, Values> cells = new LinkedHashMap<>();
    for (Column column : schema.columns()) {
      if (column.origin() instanceof Origin.Derived(Derivation made, String output)
          && byStep.containsKey(made.step())) {
        cells.put(column, byStep.get(made.step()).cellsOf(output));
      }
    }
    return table.with(cells).withSchema(schema);
  }
}
