package dev.opflow.engine.cluster;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Runs;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A cluster as one node uses it: its jobs stop with that node's run. */
public final class NodeCluster implements Cluster {
  private static final int MAX_PARTITION_ROWS = 4 * Table.BATCH_ROWS;

  private final ClusterLink link;
  private final Workers workers;
  private final Consumer<String> notices;
  private final Set<Backend.Partitions> interim = ConcurrentHashMap.newKeySet();

  NodeCluster(ClusterLink link, Workers workers, Consumer<String> notices) {
    this.link = link;
    this.workers = workers;
    this.notices = notices;
  }

  /** The table with its rows on the cluster, to which they are sent if they are still here. */
  public Table spreadOut(Table table) {
    Holdings holdings =
        table instanceof SpreadTable spread
            ? spread.holdings()
            : link.upload(table, () -> upload(table));
    return new SpreadTable(table.schema(), holdings, this);
  }

  /**
   * The table with its rows on the driver, to which each column is fetched when it is read.
   *
   * @throws ProblemException if it is too large for that
   */
  public Table onDriver(Table table) {
    if (table instanceof SpreadTable) {
      DriverRoom.requireForTable(table.rowCount(), table.schema().columns().size());
    }
    return Table.of(table.schema(), table.on(workers).batches(), workers);
  }

  /**
   * Has the cluster let go of all that the node has made there, but for these results. They descend
   * from the rest, which would otherwise fill the machines for as long as they last.
   */
  public void releaseAllBut(List<Table> results) {
    for (Table result : results) {
      if (result instanceof SpreadTable spread) {
        interim.remove(spread.holdings().partitions());
      }
    }
    interim.forEach(Backend.Partitions::release);
    interim.clear();
  }

  @Override
  public int slots() {
    return Math.max(1, backend().slots());
  }

  @Override
  public <T> Spread<T> spread(List<T> items) {
    return new ShippedSpread<>(backend().create(items.stream().map(this::pack)), this);
  }

  @Override
  public Spread<List<Batch>> partitions(Table table) {
    return ((SpreadTable) spreadOut(table)).partitions();
  }

  @Override
  public Table table(Schema schema, Spread<List<Batch>> partitions) {
    return SpreadTable.of(schema, (ShippedSpread<List<Batch>>) partitions, this);
  }

  @Override
  public <T> Supplier<T> share(T value) {
    return Shared.of(backend().share(pack(value)));
  }

  Workers workers() {
    return workers;
  }

  /** Items that the node has made, and that go when it ends unless they are its result. */
  <T> ShippedSpread<T> interim(Backend.Partitions partitions) {
    interim.add(partitions);
    return new ShippedSpread<>(partitions, this);
  }

  /** The same cluster for a table that has left its node, and has nobody to tell. */
  NodeCluster on(Workers others) {
    return new NodeCluster(link, others, _ -> {});
  }

  /** Packs an object, and sends ahead the plugins that it needs. */
  byte[] pack(Object object, Packer packer) {
    byte[] bytes = packer.write(object);
    link.send(packer.plugins(), workers);
    return bytes;
  }

  /** Gives the rows to a function that cannot go to them. */
  Table fallBack(Table table, NotPortableException refusal) {
    link.log(refusal);
    notices.accept(
        "This node ran on the driver, since its code cannot be sent to the cluster. The result is the same.");
    return onDriver(table);
  }

  private byte[] pack(Object object) {
    workers.checkCancelled();
    Packer packer = new Packer(workers);
    byte[] bytes = pack(object, packer);
    if (!packer.tallies().isEmpty() || !packer.shared().isEmpty()) {
      throw new IllegalArgumentException("only a job can refer to a tally or a shared value");
    }
    return bytes;
  }

  private Backend backend() {
    return link.backend(workers);
  }

  /** Every slot gets rows, however few there are. */
  private Holdings upload(Table table) {
    long rows = Math.clamp(Math.ceilDiv(table.rowCount(), slots()), 1, MAX_PARTITION_ROWS);
    List<List<Batch>> partitions = Runs.of(table.batches(), (int) rows);
    List<List<Batch>> atLeastOne = partitions.isEmpty() ? List.of(List.of()) : partitions;
    return Holdings.uploaded(
        ((ShippedSpread<List<Batch>>) spread(atLeastOne)).partitions(), atLeastOne);
  }
}
