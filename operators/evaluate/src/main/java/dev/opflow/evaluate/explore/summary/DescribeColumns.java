package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.selection.Cases;
import dev.opflow.api.selection.Key;
import dev.opflow.api.selection.Subject;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Summarises each column in a row of figures. */
@Describe(
    id = "describe",
    title = "Describe columns",
    category = Category.EXPLORE,
    icon = "list-details",
    help =
        "Counts the values, gaps and different values of each column, and gives its mean, spread and quartiles, or its commonest value.")
public final class DescribeColumns implements Operator<DescribeColumns.Settings> {
  private static final int MAX_BARS = 30;

  /** What to summarise. */
  public record Settings(
      @Help("The columns to describe; by default, all") List<ColumnName> columns,
      @Label("After a split, use") @Help("Without a split, all rows are used") @Default("train")
          Rows rows) {}

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.WHOLE_TABLE);
  }

  /** Each column is summarised by one of the workers. */
  @Override
  public boolean needsOneMachine(Settings settings) {
    return false;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    settings.rows().check(planning.input(Port.TABLE));
    planning.output(Port.TABLE, ProfileTable.SCHEMA);
  }

  @Override
  public void run(Settings settings, Context context) {
    Table input = context.input(Port.TABLE);
    Table table = settings.rows().of(input, context);
    List<Column> columns =
        settings.columns().isEmpty()
            ? table.schema().where(column -> !column.role().isMark()).columns()
            : settings.columns().stream()
                .distinct()
                .flatMap(name -> table.schema().find(name.name()).stream())
                .toList();
    List<Profile> profiles = Profile.ofEach(table, columns);
    context.output(
        Port.TABLE, context.table(ProfileTable.SCHEMA, List.of(ProfileTable.rows(profiles))));
    context.report(Map.of("columns", ProfileTable.report(profiles)));
    showGrids(profiles, context);
    showGaps(profiles, settings.rows().subject(input), context);
    List<String> infinite =
        profiles.stream()
            .filter(Profile::hasInfinite)
            .map(profile -> profile.column().name())
            .toList();
    if (!infinite.isEmpty()) {
      context.notice(
          "The mean, deviation and quantiles leave out the infinite numbers in %s."
              .formatted(Wording.some(infinite)));
    }
  }

  private static void showGrids(List<Profile> profiles, Feedback feedback) {
    Findings numbers =
        grid("Columns of numbers", "Mean", "Deviation", "Min", "25%", "Median", "75%", "Max");
    Findings times = grid("Columns of dates", "Earliest", "25%", "Median", "75%", "Latest");
    Findings texts = grid("Columns of categories", "Commonest", "Its rows");
    for (Profile profile : profiles) {
      switch (profile.column().type()) {
        case INTEGER, NUMBER ->
            add(
                numbers,
                profile,
                Stream.concat(
                    Stream.of(
                        profile.figure(Profile.Figures::mean),
                        profile.figure(Profile.Figures::deviation)),
                    IntStream.range(0, 5)
                        .mapToObj(index -> profile.figure(figures -> figures.quantiles()[index]))));
        case DATE, TIMESTAMP ->
            add(
                times,
                profile,
                IntStream.range(0, 5).mapToObj(index -> profile.moment(index).orElse("")));
        case TEXT, BOOLEAN ->
            add(
                texts,
                profile,
                profile
                    .commonest()
                    .map(top -> Stream.<Object>of(Wording.brief(top.value()), top.frequency()))
                    .orElseGet(() -> Stream.of("", "")));
      }
    }
    Stream.of(numbers, times, texts).forEach(grid -> grid.show(feedback));
  }

  private static Findings grid(String title, String... own) {
    Stream<String> shared = Stream.of("Column", "Values", "Missing", "Distinct");
    return new Findings(title, Stream.concat(shared, Stream.of(own)).toArray(String[]::new));
  }

  private static void add(Findings grid, Profile profile, Stream<?> own) {
    Stream<Object> shared =
        Stream.of(profile.column().name(), profile.count(), profile.missing(), profile.distinct());
    grid.add(Stream.concat(shared, own).toArray());
  }

  private static void showGaps(List<Profile> profiles, Subject subject, Feedback feedback) {
    List<Profile> gappy =
        profiles.stream()
            .filter(profile -> profile.missing() > 0)
            .sorted(Comparator.comparingLong(Profile::missing).reversed())
            .limit(MAX_BARS)
            .toList();
    if (gappy.isEmpty()) {
      return;
    }
    List<String> names = gappy.stream().map(profile -> profile.column().name()).toList();
    Key gaps =
        new Cases(
            names.stream().map(name -> List.of(Condition.of(name, Comparison.MISSING))).toList());
    Chart.Series bars =
        new Chart.Series(
            "Missing",
            Chart.Mark.BAR,
            gappy.stream().mapToDouble(profile -> (double) profile.missing()).toArray(),
            IntStream.range(0, gappy.size()).asDoubleStream().toArray());
    feedback.show(
        new Chart(
                "Columns with the most gaps",
                Chart.Axis.of("Rows"),
                Chart.Axis.of("").listing(names).keyed(gaps),
                List.of(bars))
            .about(subject));
  }
}
