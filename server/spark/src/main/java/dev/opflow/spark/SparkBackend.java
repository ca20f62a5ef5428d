package dev.opflow.spark;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.catalog.ContextLoader;
import dev.opflow.engine.cluster.Backend;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** One Spark application. */
final class SparkBackend implements Backend {
  /** An item that lies in its partition travels with every task that descends from it. */
  private static final int MAX_INLINE_BYTES = 8 << 10;

  private final JavaSparkContext spark;
  private final Executors executors;
  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();

  SparkBackend(JavaSparkContext spark, Executors executors) {
    this.spark = spark;
    this.executors = executors;
  }

  @Override
  public int slots() {
    return spark.defaultParallelism();
  }

  @Override
  public boolean isAlive() {
    return !spark.sc().isStopped();
  }

  /** Spark serves a file under its own name, and from its place for as long as it runs. */
  @Override
  public void send(String name, Path file) {
    try (ContextLoader _ = enter()) {
      Path outbox = Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()), "outbox");
      spark.addFile(Files.copy(file, outbox.resolve(name)).toUri().toString());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public Shipment share(byte[] bytes) {
    try (ContextLoader _ = enter()) {
      return new Broadcasted(spark.broadcast(bytes));
    }
  }

  @Override
  public Partitions create(Stream<byte[]> items) {
    List<Shipment> shipments =
        items
            .map(bytes -> bytes.length > MAX_INLINE_BYTES ? share(bytes) : new Inline(bytes))
            .toList();
    try (ContextLoader _ = enter()) {
      return new SparkPartitions(
          spark.parallelize(shipments, shipments.size()).map(Tasks::unpack), 0, this);
    }
  }

  @Override
  public void close() {
    try (ContextLoader _ = new ContextLoader(loader)) {
      spark.close();
    }
  }

  /**
   * Spark finds classes through the calling thread's loader.
   *
   * @throws ProblemException if the application has ended, which a result may outlive
   */
  ContextLoader enter() {
    if (!isAlive()) {
      throw new ProblemException(
          "The connection to Spark has ended, and its tables are gone. Run the flow again.");
    }
    return new ContextLoader(loader);
  }

  Executors executors() {
    return executors;
  }

  private record Broadcasted(Broadcast<byte[]> broadcast) implements Shipment {
    /** Spark finds its codec through the thread's loader, which within a job is Opflow's. */
    @Override
    public byte[] bytes() {
      try (ContextLoader _ = new ContextLoader(Broadcast.class.getClassLoader())) {
        return broadcast.value();
      }
    }
  }

  private record Inline(byte[] bytes) implements Shipment {}
}
