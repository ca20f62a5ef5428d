package dev.opflow.data.combine;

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
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.data.shape.Origins;
import dev.opflow.data.shape.Parts;
import dev.opflow.data.shape.RowCounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sums up each group of rows in one row. */
@Describe(
    id = "aggregate",
    title = "Aggregate",
    category = Category.ROWS,
    icon = "sum",
    help =
        "Gives one row for each group, with its number of rows and the statistics that you choose. After a split it works on each part alone.")
public final class Aggregate implements Operator<Aggregate.Settings> {
  /** The groups, and what to say of each. */
  public record Settings(
      @Help("Leave empty to sum up the whole table") List<ColumnName> groupBy,
      List<Summary> summaries,
      @Help("The column for the number of rows; leave empty for none") @Default("rows") @Advanced
          String countColumn) {}

  /** One column of the result. */
  public record Summary(
      ColumnName column,
      @Default("mean") Statistic statistic,
      @Help("By default the column and the statistic, as in price_mean") Optional<String> name) {
    String resultName() {
      return name.filter(text -> !text.isBlank()).orElse(column + "_" + statistic);
    }
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.WHOLE_TABLE);
  }

  @Override
  public boolean needsOneMachine(Settings settings) {
    return false;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    planning.output(Port.TABLE, schema(settings, planning.input(Port.TABLE)));
  }

  @Override
  public void run(Settings settings, Context context) {
    Schema schema = schema(settings, context.input(Port.TABLE).schema());
    Table table = Parts.real(context.input(Port.TABLE), context);
    Workers workers = context.workers();
    Aggregation aggregation =
        new Aggregation(
            Parts.andThen(table.schema(), settings.groupBy()),
            figures(settings, table.schema()),
            schema);
    Table result =
        context
            .cluster()
            .map(cluster -> aggregation.on(cluster, table, workers))
            .orElseGet(() -> context.table(schema, List.of(aggregation.of(table, workers))));
    RowCounts.output(table, result, context);
  }

  private static List<Figure> figures(Settings settings, Schema input) {
    List<Figure> figures = new ArrayList<>();
    for (Summary summary : settings.summaries()) {
      figures.add(new Figure.OfColumn(input.column(summary.column()), summary.statistic()));
    }
    if (!settings.countColumn().isBlank()) {
      figures.add(new Figure.Rows());
    }
    return figures;
  }

  /** The keys, the summaries, and then the count. */
  private static Schema schema(Settings settings, Schema input) {
    Origins origins = new Origins(input);
    Schema real = Parts.real(input);
    Map<String, Column> columns = new LinkedHashMap<>();
    GroupedRows.sources(real, Parts.andThen(real, settings.groupBy()))
        .forEach(key -> columns.put(key.name(), key));
    for (Summary summary : settings.summaries()) {
      Column column = real.column(summary.column());
      String name = summary.resultName();
      if (columns.containsKey(name)) {
        throw new ProblemException(
            "summaries",
            "Two columns would be called \"%s\". Give one of them another name.".formatted(name));
      }
      ColumnType type = summary.statistic().typeFor("summaries", column);
      columns.put(name, origins.summaryOf(List.of(column), name, type));
    }
    if (!settings.countColumn().isBlank()) {
      String name = Schema.freshName(settings.countColumn(), columns::containsKey);
      columns.put(name, Column.of(name, ColumnType.INTEGER));
    } else if (columns.isEmpty()) {
      throw new ProblemException("summaries", "Add a summary, or a column to group by.");
    }
    return Schema.of(List.copyOf(columns.values()));
  }
}
