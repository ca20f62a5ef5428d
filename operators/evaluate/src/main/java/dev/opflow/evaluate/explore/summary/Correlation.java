package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.OfType;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Matrix;
import dev.opflow.api.view.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Measures how closely each pair of columns rises and falls together. */
@Describe(
    id = "correlation",
    title = "Correlation",
    category = Category.EXPLORE,
    icon = "grid-4x4",
    help =
        "Shows as a heat map which columns rise and fall together, and lists the pairs from the strongest down.")
public final class Correlation implements Operator<Correlation.Settings> {
  /** Time and memory grow with the square of this. */
  private static final int MAX_COLUMNS = 2_000;

  private static final int MAX_DRAWN = 40;
  private static final int MAX_LISTED = 20;

  /** What to correlate. */
  public record Settings(
      @Help(
              "Pearson finds straight-line relations. Spearman finds any steady rise or fall, and resists outliers")
          @Default("pearson")
          Method method,
      @Help(
              "The columns to compare; by default, the features and the label that are numbers or booleans")
          @OfType({
            ColumnType.INTEGER,
            ColumnType.NUMBER,
            ColumnType.BOOLEAN,
            ColumnType.DATE,
            ColumnType.TIMESTAMP
          })
          List<ColumnName> columns,
      @Label("After a split, use") @Help("Without a split, all rows are used") @Default("train")
          Rows rows) {}

  /** The kind of correlation. */
  public enum Method {
    PEARSON,
    SPEARMAN
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.WHOLE_TABLE);
  }

  /** Sums of products merge, but ranks are among all rows. */
  @Override
  public boolean needsOneMachine(Settings settings) {
    return settings.method() == Method.SPEARMAN;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    planning.output(Port.TABLE, Pairs.SCHEMA);
    settings.rows().check(schema);
    int count =
        settings.columns().isEmpty()
            ? fitting(schema).size()
            : Set.copyOf(settings.columns()).size();
    if (count < 2 && (schema.isExact() || !settings.columns().isEmpty())) {
      throw new ProblemException(
          "columns",
          "A correlation needs two columns of numbers, but there %s."
              .formatted(count == 0 ? "is none" : "is only one"));
    }
    if (settings.columns().size() > MAX_COLUMNS) {
      throw new ProblemException(
          "columns",
          "Choose at most %s, not %d.".formatted(Wording.count(MAX_COLUMNS, "column"), count));
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = settings.rows().of(context.input(Port.TABLE), context);
    List<Column> columns = columns(settings, table.schema(), context);
    Correlations found =
        switch (settings.method()) {
          case PEARSON -> Correlations.pearson(table, columns);
          case SPEARMAN -> Spearman.of(table.whole(), columns, context.workers());
        };
    Pairs pairs = Pairs.of(columns.stream().map(Column::name).toList(), found, context.workers());
    context.output(Port.TABLE, context.table(Pairs.SCHEMA, List.of(pairs.table())));
    showHeatMap(settings.method(), columns, pairs, context);
    showStrongest(pairs, context);
    List<String> constant =
        IntStream.range(0, columns.size())
            .filter(column -> Double.isNaN(found.values()[column][column]))
            .mapToObj(pairs.names()::get)
            .toList();
    if (!constant.isEmpty()) {
      context.notice(
          "A column without two different values has no correlation: %s."
              .formatted(Wording.some(constant)));
    }
  }

  private static List<Column> fitting(Schema schema) {
    return schema.columns().stream()
        .filter(column -> column.role() == Role.FEATURE || column.role() == Role.LABEL)
        .filter(column -> column.type().isNumeric() || column.type() == ColumnType.BOOLEAN)
        .toList();
  }

  private static List<Column> columns(Settings settings, Schema schema, Feedback feedback) {
    if (!settings.columns().isEmpty()) {
      return settings.columns().stream().distinct().map(schema::column).toList();
    }
    List<Column> fitting = fitting(schema);
    if (fitting.size() <= MAX_COLUMNS) {
      return fitting;
    }
    feedback.notice(
        "Of the %s of numbers, the first %s are compared. Choose others in the settings."
            .formatted(
                Wording.count(fitting.size(), "column"), Wording.count(MAX_COLUMNS, "column")));
    return fitting.stream()
        .sorted(Comparator.comparing(column -> column.role() != Role.LABEL))
        .limit(MAX_COLUMNS)
        .toList();
  }

  private static void showHeatMap(
      Method method, List<Column> columns, Pairs pairs, Context context) {
    IntStream label =
        IntStream.range(0, columns.size())
            .filter(column -> columns.get(column).role() == Role.LABEL);
    int[] drawn = pairs.strongestColumns(label, MAX_DRAWN);
    List<String> names = IntStream.of(drawn).mapToObj(pairs.names()::get).toList();
    double[][] cells =
        IntStream.of(drawn)
            .mapToObj(row -> new Numbers(pairs.found().values()[row]).take(drawn).numbers())
            .toArray(double[][]::new);
    String title = method == Method.PEARSON ? "Pearson correlation" : "Spearman correlation";
    context.show(new Matrix(title, "", "", names, names, cells).asSigned());
    context.report(Map.of("columns", names, "correlations", cells));
    if (drawn.length < columns.size()) {
      context.notice(
          "The heat map shows the %d most strongly correlated of %s. The table has all pairs."
              .formatted(drawn.length, Wording.count(columns.size(), "column")));
    }
  }

  private static void showStrongest(Pairs pairs, Feedback feedback) {
    Findings strongest = new Findings("Strongest pairs", "Column", "Other column", "Correlation");
    for (int pair = 0; pair < Math.min(MAX_LISTED, pairs.count()); pair++) {
      strongest.add(
          pairs.names().get(pairs.firsts()[pair]),
          pairs.names().get(pairs.seconds()[pair]),
          String.format(Locale.ROOT, "%.3f", pairs.correlation(pair)));
    }
    strongest.show(feedback);
  }
}
