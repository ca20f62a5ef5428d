package dev.opflow.data.keys;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.List;

/**
 * Rows that agree in some columns. A missing cell is a value like any other. Groups are numbered in
 * the order in which they first occur.
 *
 * @param ids the group of each row
 * @param firstRows the first row of each group
 */
public record Groups(int[] ids, int[] firstRows) {
  /** That many rows in one group. */
  public static Groups one(int rowCount) {
    return new Groups(new int[rowCount], new int[Math.min(1, rowCount)]);
  }

  /** The groups of a table's rows by these columns. */
  public static Groups of(Table table, List<Column> columns, Workers workers) {
    Groups groups = one(Math.toIntExact(table.rowCount()));
    for (Column column : columns) {
      workers.checkCancelled();
      if (groups.count() < groups.ids.length) {
        groups = groups.splitBy(Gather.column(table, column.name()));
      }
    }
    return groups;
  }

  /** The number of groups. */
  public int count() {
    return firstRows.length;
  }

  /** The groups of the rows that also agree in these cells. */
  public Groups splitBy(Values values) {
    return ids.length == 0 ? one(0) : new Splitting(this).by(values);
  }

  /** The number of rows in each group. */
  public int[] sizes() {
    int[] sizes = new int[count()];
    for (int id : ids) {
      sizes[id]++;
    }
    return sizes;
  }
}
