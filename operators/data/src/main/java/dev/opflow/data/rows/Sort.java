package dev.opflow.data.rows;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Table;
import dev.opflow.data.keys.Gather;
import dev.opflow.data.keys.SortKeys;
import dev.opflow.data.shape.RowCounts;
import java.util.List;
import java.util.Set;

/** Orders rows by some columns. */
@Describe(
    id = "sort",
    title = "Sort rows",
    category = Category.ROWS,
    icon = "arrows-sort",
    help =
        "Orders the rows by one or more columns. Equal rows keep their order, and missing cells come last.")
public final class Sort implements Operator<Sort.Settings> {
  /** The columns to sort by. */
  public record Settings(
      @Label("Sort by") @Help("A later column decides among rows that are equal so far")
          List<Key> by) {}

  /** One column, and its direction. */
  public record Key(ColumnName column, boolean descending) {}

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.WHOLE_TABLE);
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    planning.output(Port.TABLE, planning.input(Port.TABLE));
    if (settings.by().isEmpty()) {
      throw new ProblemException("by", "Add a column to sort by.");
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    Workers workers = context.workers();
    List<long[]> keys =
        workers.map(
            settings.by(),
            key ->
                SortKeys.of(
                    table.batches().stream().map(batch -> batch.values(key.column())).toList(),
                    key.descending(),
                    workers));
    int[] order = Ordering.of(Math.toIntExact(table.rowCount()), keys, workers);
    RowCounts.output(
        table, context.table(table.schema(), Gather.rows(table, order, workers)), context);
  }
}
