package dev.opflow.prepare.balance;

import dev.opflow.api.Context;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Sampling;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Room;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Adds copied or invented rows below a table. */
final class Growth {
  private final Balance.Settings settings;
  private final Table table;
  private final SplittableRandom random;
  private final Context context;
  private final List<Batch> invented = new ArrayList<>();
  private final List<int[]> copies = new ArrayList<>();
  private final List<String> loneClasses = new ArrayList<>();

  Growth(Balance.Settings settings, Table table, SplittableRandom random, Context context) {
    Table marked = MarkColumns.withMarks(table);
    this.settings = settings;
    this.table =
        settings.method() == Balance.Method.SMOTE ? MarkColumns.withParents(marked) : marked;
    this.random = random;
    this.context = context;
  }

  /** The table in which each class of the pool has grown to its wanted size. */
  Table grow(Pool pool, int[] wanted) {
    int[] lacking = new int[wanted.length];
    Arrays.setAll(lacking, label -> wanted[label] - pool.members()[label].length);
    Room.forRows(
        IntStream.of(lacking).asLongStream().sum(),
        context.cluster().isPresent() ? 1 : table.schema().columns().size(),
        "ratio",
        "Lower the ratio, or skip rows of the common classes instead.");
    for (int label = 0; label < lacking.length; label++) {
      add(pool.classes().names().get(label), pool.members()[label], lacking[label]);
    }
    if (!loneClasses.isEmpty()) {
      context.notice(
          "A class with one training row has no neighbours, so that row is copied. That is so for %s."
              .formatted(Wording.some(loneClasses)));
    }
    String marks = MarkColumns.marks(table.schema()).name();
    return context.cluster().map(cluster -> onCluster(cluster, marks)).orElseGet(() -> here(marks));
  }

  private void add(String className, int[] members, int count) {
    if (count > 0 && settings.method() == Balance.Method.SMOTE) {
      Batch rows = Batch.concat(Draw.take(table.batches(), members));
      Batch real = rows.where(table.schema().isMarked(Sampling.ADDED, rows).negate());
      if (real.rowCount() > 1) {
        invented.add(
            Smote.invent(
                real, table.schema(), count, settings.neighbours(), random, context.workers()));
        return;
      }
      loneClasses.add(className);
    }
    copies.add(Draw.evenly(members, count, random));
  }

  private Table here(String marks) {
    List<Batch> batches = new ArrayList<>(table.batches());
    batches.addAll(asAdded(context.table(table.schema(), invented).batches(), marks));
    batches.addAll(asAdded(Draw.take(table.batches(), copiedRows()), marks));
    return Table.of(table.schema(), batches, context.workers());
  }

  /** There are only copies, since rows are invented on one machine. */
  private Table onCluster(Cluster cluster, String marks) {
    Spread<List<Batch>> real = cluster.partitions(table);
    Spread<List<Batch>> copied =
        Draw.take(real, copiedRows(), cluster).map((_, batches) -> asAdded(batches, marks));
    return cluster.table(table.schema(), real.followedBy(List.of(copied)));
  }

  private int[] copiedRows() {
    IntBuffer all = IntBuffer.allocate(copies.stream().mapToInt(some -> some.length).sum());
    copies.forEach(all::put);
    Arrays.sort(all.array());
    return all.array();
  }

  private static List<Batch> asAdded(List<Batch> batches, String marks) {
    return batches.stream()
        .map(batch -> batch.with(marks, MarkColumns.all(MarkColumns.ADDED, batch.rowCount())))
        .toList();
  }
}
