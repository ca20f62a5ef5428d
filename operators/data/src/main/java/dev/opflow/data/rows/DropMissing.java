package dev.opflow.data.rows;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Feedback;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.conditions.Match;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Findings;
import dev.opflow.data.keys.Gather;
import dev.opflow.data.shape.RowCounts;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Removes rows with empty cells. */
@Describe(
    id = "drop-missing",
    title = "Drop incomplete rows",
    category = Category.ROWS,
    icon = "row-remove",
    help = "Removes the rows that have missing cells. A model still scores every row.")
public final class DropMissing implements Operator<DropMissing.Settings> {
  /** Which gaps cost a row its place. */
  public record Settings(
      @Help("Leave empty for all columns that are not ignored") List<ColumnName> columns,
      @Label("Drop a row when") @Default("any") When when) {}

  /** How many of the cells must be missing. */
  public enum When {
    @Label("Any cell is missing")
    ANY,
    @Label("All cells are missing")
    ALL
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    planning.output(Port.TABLE, planning.input(Port.TABLE));
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    List<String> names = checkedColumns(settings, table.schema());
    RowCounts.output(
        table,
        table.transform(
            table.schema(), rows -> Gather.marked(rows, kept(rows, names, settings.when()), 0)),
        context);
    showGaps(table, names, context);
  }

  private static List<String> checkedColumns(Settings settings, Schema schema) {
    return settings.columns().isEmpty()
        ? schema.where(column -> column.role() != Role.IGNORED && !column.role().isMark()).names()
        : settings.columns().stream().map(ColumnName::name).distinct().toList();
  }

  private static boolean[] kept(Batch rows, List<String> names, When when) {
    Match match = when == When.ANY ? Match.ANY : Match.ALL;
    boolean[] dropped = new boolean[rows.rowCount()];
    Arrays.fill(dropped, when == When.ALL && !names.isEmpty());
    for (String name : names) {
      if (when == When.ALL || rows.missingCount(name) > 0) {
        match.include(dropped, Condition.missing(rows.values(name)));
      }
    }
    return Match.opposite(dropped);
  }

  private static void showGaps(Table table, List<String> names, Feedback feedback) {
    long[] gaps =
        table.fold(
            rows -> names.stream().mapToLong(rows::missingCount).toArray(),
            (total, more) -> {
              Arrays.setAll(total, index -> total[index] + more[index]);
              return total;
            });
    Findings findings = new Findings("Missing cells", "Column", "Missing");
    IntStream.range(0, gaps.length)
        .filter(index -> gaps[index] > 0)
        .forEach(index -> findings.add(names.get(index), gaps[index]));
    findings.show(feedback);
  }
}
