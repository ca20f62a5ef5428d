package dev.opflow.data.shape;

import dev.opflow.api.Context;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.List;

/** Puts existing batches end to end. */
public final class Stacking {
  private Stacking() {}

  /** Batches are shared as they are, unless there are many small ones, which joining copies. */
  public static Table table(Schema schema, List<Batch> batches, Context context) {
    long rows = batches.stream().mapToLong(Batch::rowCount).sum();
    boolean areFew = batches.size() <= 4 * Math.ceilDiv(rows, Table.BATCH_ROWS);
    return areFew ? Table.of(schema, batches, context.workers()) : context.table(schema, batches);
  }

  /** Tables of the same columns, of which there is at least one. No row leaves its machine. */
  public static Table on(Cluster cluster, List<Table> tables) {
    return cluster.table(
        tables.getFirst().schema(), endToEnd(tables.stream().map(cluster::partitions).toList()));
  }

  /** The items of these lists, of which there is at least one. */
  public static <T> Spread<T> endToEnd(List<Spread<T>> lists) {
    return lists.getFirst().followedBy(lists.subList(1, lists.size()));
  }
}
