package example;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Preprocessor;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

@Describe(
    id = "percent-rank",
    title = "Percent rank",
    category = Category.PREPARE,
    help = "Replaces each number by the percentage of training rows that lie below it.",
    icon = "stairs.svg",
    version = 2)
public final class PercentRank implements Preprocessor<PercentRank.Settings> {
  public record Settings(
      @Help("By default, every numeric feature") @Numeric List<ColumnName> columns,
      @Help("How finely to rank") @Default("100") @Range(min = 2, max = 1000) int steps) {}

  /** A value's rank is the percentage of the marks that it exceeds. */
  record Ranking(ColumnName column, double[] marks) implements Step {
    @Override
    public Batch apply(Batch rows) {
      return rows.map(
          column,
          value ->
              100.0 * DoubleStream.of(marks).filter(mark -> mark < value).count() / marks.length);
    }
  }

  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    List<Step> steps = new ArrayList<>();
    for (var column :
        training.schema().chosenOrFeatures(settings.columns(), ColumnType::isNumeric)) {
      double[] sorted = training.sorted(column.reference());
      int count = Math.min(settings.steps(), sorted.length);
      double[] marks =
          IntStream.range(0, count)
              .mapToDouble(step -> sorted[(int) ((long) step * sorted.length / count)])
              .toArray();
      steps.add(new Ranking(column.reference(), marks));
    }
    return Step.all(steps);
  }

  /** Version 1 took a single column. */
  @Override
  public void migrate(int version, Map<String, Object> settings) {
    if (version == 1 && settings.containsKey("column")) {
      settings.put("columns", List.of(settings.remove("column")));
    }
  }
}
