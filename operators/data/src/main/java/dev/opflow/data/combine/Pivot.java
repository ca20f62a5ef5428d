package dev.opflow.data.combine;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.data.keys.Gather;
import dev.opflow.data.keys.Groups;
import dev.opflow.data.shape.Capacity;
import dev.opflow.data.shape.Cells;
import dev.opflow.data.shape.Origins;
import dev.opflow.data.shape.Parts;
import dev.opflow.data.shape.RowCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the values of one column into columns. */
@Describe(
    id = "pivot",
    title = "Pivot",
    category = Category.ROWS,
    icon = "table-column",
    help =
        "Makes a column of each value of one column, and a row of each group. After a split it works on each part alone.")
public final class Pivot implements Operator<Pivot.Settings> {
  private static final int MAX_COLUMNS = 5_000;
  private static final String MISSING_NAME = "(missing)";
  private static final String FEWER_ROWS = "Group by fewer columns, or filter the rows first.";

  /** The rows, the columns and the cells of the result. */
  public record Settings(
      @Help("Each combination of these columns becomes a row") List<ColumnName> groupBy,
      @Label("Columns from") @Help("Each value of this column becomes a column") ColumnName column,
      @Label("Cells from") @Help("Leave empty to count rows") Optional<ColumnName> values,
      @Help("How several values in one cell are combined") Optional<Statistic> statistic,
      @Help("Put before the name of each new column") @Advanced Optional<String> prefix) {
    Statistic statisticFor(Column source) {
      return statistic.orElse(source.type().isNumeric() ? Statistic.SUM : Statistic.FIRST);
    }
  }

  /** The rows that fill the cells, and what a cell says of its rows. */
  private record Filling(Table table, Figure figure) {}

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
    Schema input = Parts.real(planning.input(Port.TABLE));
    Origins.requireData("column", input.column(settings.column()));
    if (settings.groupBy().contains(settings.column())) {
      throw new ProblemException(
          "groupBy",
          "\"%s\" cannot give both the rows and the columns. Take it out of the groups."
              .formatted(settings.column()));
    }
    if (settings.values().isPresent()) {
      Column source = input.column(settings.values().get());
      settings.statisticFor(source).typeFor("statistic", source);
      planning.inferred("statistic", settings.statisticFor(source).toString());
    } else if (settings.statistic().filter(chosen -> chosen != Statistic.COUNT).isPresent()) {
      throw new ProblemException(
          "values",
          "Choose the column whose %s fills the cells.".formatted(settings.statistic().get()));
    }
    planning.output(
        Port.TABLE, Schema.of(keys(settings, input)).withPending(settings.prefix().orElse("")));
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = Parts.real(context.input(Port.TABLE), context);
    Schema input = table.schema();
    List<Column> keys = Parts.andThen(input, settings.groupBy());
    Filling given = new Filling(table, figure(settings, input));
    Filling filling =
        context.cluster().map(cluster -> summedUp(given, settings, cluster)).orElse(given);
    Workers workers = context.workers();
    GroupedRows rows = GroupedRows.of(filling.table(), keys, workers);
    GroupedRows columns =
        GroupedRows.of(filling.table(), List.of(input.column(settings.column())), workers);
    requireRoom(settings, rows, columns);
    Groups cells = rows.groups().splitBy(Gather.column(filling.table(), settings.column().name()));
    if (cells.count() < table.rowCount()) {
      noticeCombined(settings, input, context);
    }
    Values figures =
        withEmptyCell(filling.figure().of(filling.table(), cells, workers), given.figure());
    int[][] cellAt = arrange(rows, columns, cells);
    Schema schema =
        schema(settings, input, columns.keys().values(settings.column()), figures.type());
    Map<String, Values> made = new HashMap<>();
    for (int place = 0; place < cellAt.length; place++) {
      made.put(schema.columns().get(keys.size() + place).name(), figures.take(cellAt[place]));
    }
    RowCounts.output(table, context.table(schema, List.of(rows.keys().with(made))), context);
  }

  /** The keys, and then a column of that type for each heading. */
  private static Schema schema(Settings settings, Schema input, Values headings, ColumnType type) {
    List<Column> columns = new ArrayList<>(keys(settings, input));
    Set<String> taken = new HashSet<>(Schema.of(columns).names());
    Origins origins = new Origins(input);
    // Cells tell of the column that they are sorted by, as of the one that fills them.
    List<Column> behindCells =
        Stream.concat(Stream.of(settings.column()), settings.values().stream())
            .map(input::column)
            .toList();
    for (int place = 0; place < headings.size(); place++) {
      String name = Schema.freshName(name(settings, headings, place), taken::contains);
      taken.add(name);
      columns.add(origins.summaryOf(behindCells, name, type));
    }
    return Schema.of(columns);
  }

  /** The key columns as they stand in the result. */
  private static List<Column> keys(Settings settings, Schema input) {
    return GroupedRows.sources(input, Parts.andThen(input, settings.groupBy()));
  }

  private static Figure figure(Settings settings, Schema input) {
    return settings
        .values()
        .map(input::column)
        .<Figure>map(source -> new Figure.OfColumn(source, settings.statisticFor(source)))
        .orElseGet(Figure.Rows::new);
  }

  /** The cluster works out each cell, and the driver only puts them in their places. */
  private static Filling summedUp(Filling given, Settings settings, Cluster cluster) {
    Schema input = given.table().schema();
    Schema keys =
        Schema.of(Parts.andThen(input, settings.groupBy())).with(input.column(settings.column()));
    Column cell = Column.of(keys.freshName("cell"), given.figure().type());
    Table cells =
        new Aggregation(keys.columns(), List.of(given.figure()), keys.with(cell))
            .on(cluster, given.table(), given.table().workers());
    Capacity.require(cells.rowCount(), cells.schema().columns().size(), FEWER_ROWS);
    return new Filling(cells, new Figure.OfColumn(cell, Statistic.FIRST));
  }

  private static void requireRoom(Settings settings, GroupedRows rows, GroupedRows columns) {
    int count = columns.order().length;
    if (count > MAX_COLUMNS) {
      throw new ProblemException(
          "column",
          "\"%s\" has %s, and a pivot makes at most %s. Choose a column with fewer."
              .formatted(
                  settings.column(),
                  Wording.count(count, "different value"),
                  Wording.count(MAX_COLUMNS, "column")));
    }
    Capacity.require(rows.order().length, count, FEWER_ROWS);
  }

  private static void noticeCombined(Settings settings, Schema input, Feedback feedback) {
    if (settings.statistic().isEmpty() && settings.values().isPresent()) {
      Column source = input.column(settings.values().get());
      feedback.notice(
          "Some cells have several values of \"%s\", and show their %s. Choose a statistic to say how they are combined."
              .formatted(source.name(), settings.statisticFor(source)));
    }
  }

  /** The figure of each cell that has rows, and then that of a cell without any. */
  private static Values withEmptyCell(Values figures, Figure figure) {
    return Values.concat(
        List.of(figures, figure.counts() ? Longs.of(0) : Cells.missing(figures.type(), 1)));
  }

  /** The cell at each column and row of the result; one past the last where there is none. */
  private static int[][] arrange(GroupedRows rows, GroupedRows columns, Groups cells) {
    int[] rowOfGroup = inverse(rows.order());
    int[] columnOfGroup = inverse(columns.order());
    int[][] cellAt = new int[columnOfGroup.length][rowOfGroup.length];
    Stream.of(cellAt).forEach(column -> Arrays.fill(column, cells.count()));
    for (int cell = 0; cell < cells.count(); cell++) {
      int row = cells.firstRows()[cell];
      cellAt[columnOfGroup[columns.groups().ids()[row]]][rowOfGroup[rows.groups().ids()[row]]] =
          cell;
    }
    return cellAt;
  }

  private static int[] inverse(int[] order) {
    int[] places = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      places[order[place]] = place;
    }
    return places;
  }

  private static String name(Settings settings, Values headings, int place) {
    String heading = headings.text(place);
    return settings.prefix().orElse("")
        + (heading == null || heading.isEmpty() ? MISSING_NAME : heading);
  }
}
