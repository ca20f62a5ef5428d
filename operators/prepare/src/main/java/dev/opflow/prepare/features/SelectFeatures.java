package dev.opflow.prepare.features;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.Selection;
import dev.opflow.prepare.fitting.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Drops the features that say least. */
@Describe(
    id = "select-features",
    title = "Select features",
    category = Category.PREPARE,
    icon = "filter-star",
    help =
        "Keeps the features that say most about the label, or drops those that hardly vary or that repeat another.")
public final class SelectFeatures implements Operator<SelectFeatures.Settings> {
  /** How features are judged. */
  public enum Method {
    @Label("Any link (mutual information)")
    MUTUAL_INFORMATION,
    @Label("A linear link (F-test)")
    F_TEST,
    @Label("Drop those that hardly vary")
    VARIANCE,
    @Label("Drop those that repeat another")
    CORRELATION;

    boolean usesLabel() {
      return this == MUTUAL_INFORMATION || this == F_TEST;
    }

    boolean judges(ColumnType type) {
      return this == MUTUAL_INFORMATION || type != ColumnType.TEXT;
    }
  }

  /** What to judge, and how strictly. */
  public record Settings(
      @Help("Only mutual information can judge text; the other methods keep it")
          @Default("mutual-information")
          Method method,
      @Help("The columns to choose among; leave empty for all features") List<ColumnName> columns,
      @Help("How many of the best to keep")
          @Default("10")
          @Range(min = 1)
          @ShownWhen(
              setting = "method",
              is = {"mutual-information", "f-test"})
          int keep,
      @Help("A column is kept if its variance is above this")
          @Default("0")
          @Range(min = 0)
          @ShownWhen(setting = "method", is = "variance")
          double minVariance,
      @Help(
              "A column is dropped if it is more strongly correlated with one to its left that is kept")
          @Default("0.95")
          @Range(min = 0, below = 1)
          @ShownWhen(setting = "method", is = "correlation")
          double maxCorrelation,
      @Label("The label's numbers are classes")
          @Help("Treats a numeric label as classes, not as a quantity")
          @ShownWhen(
              setting = "method",
              is = {"mutual-information", "f-test"})
          @Advanced
          boolean labelIsClass) {}

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.LEARNS);
  }

  @Override
  public boolean keepsRows() {
    return true;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    List<Column> columns = candidates(settings, schema);
    planning.output(Port.TABLE, Selection.undecided(schema, columns));
    if (settings.method().usesLabel()) {
      Target.labelOf(schema);
    }
    for (Column column : columns) {
      if (!settings.method().judges(column.type())) {
        planning.problem(
            new ProblemException(
                "columns",
                "The column \"%s\" holds text, which this method cannot judge. Leave it out, or use mutual information."
                    .formatted(column.name())));
      }
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    Verdicts verdicts =
        new Verdicts(settings.method(), judge(settings, table.part(Part.TRAIN), context.workers()));
    Set<String> dropped = Set.copyOf(verdicts.dropped());
    context.output(
        Port.TABLE,
        table.withSchema(table.schema().where(column -> !dropped.contains(column.name()))));
    verdicts.show(context);
  }

  private static List<Column> candidates(Settings settings, Schema schema) {
    return Selection.of(schema, settings.columns(), settings.method()::judges);
  }

  private static List<Verdict> judge(Settings settings, Table training, Workers workers) {
    List<Column> columns = candidates(settings, training.schema());
    return switch (settings.method()) {
      case VARIANCE -> byVariance(training, columns, settings.minVariance());
      case CORRELATION -> Redundancy.judge(training, columns, settings.maxCorrelation(), workers);
      case MUTUAL_INFORMATION, F_TEST -> byLabel(settings, training, columns, workers);
    };
  }

  private static List<Verdict> byVariance(Table training, List<Column> columns, double least) {
    List<Moments> moments = Moments.of(training, columns);
    return IntStream.range(0, columns.size())
        .mapToObj(
            index -> {
              double variance =
                  moments.get(index).squares() / Math.max(1, moments.get(index).count());
              return new Verdict(columns.get(index).name(), variance, variance > least, "");
            })
        .toList();
  }

  /** The best first; of two that are as good, the one further left. */
  private static List<Verdict> byLabel(
      Settings settings, Table training, List<Column> columns, Workers workers) {
    Target target = Target.of(training.schema(), settings.labelIsClass());
    Table rows = target.labelled(training);
    if (rows.rowCount() == 0) {
      throw new ProblemException(
          "No training row has a value in the label \"%s\", so there is nothing to judge the features by."
              .formatted(target.column().name()));
    }
    double[] scores =
        settings.method() == Method.F_TEST
            ? FTest.of(rows, columns, target)
            : MutualInformation.of(rows, columns, target, workers);
    List<Verdict> verdicts = new ArrayList<>();
    for (int index : Ordering.falling(scores)) {
      boolean kept = verdicts.size() < settings.keep();
      verdicts.add(new Verdict(columns.get(index).name(), scores[index], kept, ""));
    }
    return verdicts;
  }
}
