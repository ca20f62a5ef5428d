package dev.opflow.data.rows;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Table;
import dev.opflow.data.keys.Gather;
import dev.opflow.data.keys.Groups;
import dev.opflow.data.shape.RowCounts;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Removes repeated rows. */
@Describe(
    id = "distinct",
    title = "Remove duplicates",
    category = Category.ROWS,
    icon = "copy-off",
    help =
        "Keeps one of each set of rows that agree in the chosen columns. After a split it works on each part alone.")
public final class Distinct implements Operator<Distinct.Settings> {
  /** What makes rows the same, and which of them stays. */
  public record Settings(
      @Help("Leave empty to compare whole rows") List<ColumnName> columns,
      @Help("Which of the repeated rows stays") @Default("first") Keep keep) {}

  /** Which of the repeated rows stays. */
  public enum Keep {
    FIRST,
    LAST,
    NONE
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.WHOLE_TABLE);
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    planning.output(Port.TABLE, planning.input(Port.TABLE));
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    // With the marks among the keys, neither another part nor a resampler's copy displaces a row.
    Set<ColumnName> chosen = Set.copyOf(settings.columns());
    List<Column> keys =
        table
            .schema()
            .where(
                column ->
                    chosen.isEmpty()
                        || chosen.contains(column.reference())
                        || column.role().isMark())
            .columns();
    Groups groups = Groups.of(table, keys, context.workers());
    boolean[] kept = new boolean[groups.ids().length];
    for (int row : keptRows(groups, settings.keep())) {
      kept[row] = true;
    }
    RowCounts.output(table, Gather.marked(table, kept, context.workers()), context);
  }

  private static int[] keptRows(Groups groups, Keep keep) {
    if (keep == Keep.FIRST) {
      return groups.firstRows();
    }
    int[] lastRows = new int[groups.count()];
    for (int row = 0; row < groups.ids().length; row++) {
      lastRows[groups.ids()[row]] = row;
    }
    return keep == Keep.LAST
        ? lastRows
        : IntStream.of(lastRows)
            .filter(row -> groups.firstRows()[groups.ids()[row]] == row)
            .toArray();
  }
}
