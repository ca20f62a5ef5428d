package dev.opflow.engine.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.engine.cluster.SpreadTable;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.node.Shape;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Keeps results by key. Recent ones stay in memory; all go to disk in the background, as a summary
 * and a file of rows. Whatever is absent, damaged or unwritable is simply computed again. Each call
 * takes the codec of its own plan, whose plugins may since have been replaced.
 */
public final class ResultCache implements AutoCloseable {
  private static final String SUMMARY = ".summary";
  private static final String ROWS = ".rows";
  private static final int KILOBYTE = 1024;
  private static final long CELLS_FOR_A_SPREAD_TABLE =
      Runtime.getRuntime().maxMemory() / 4 / Double.BYTES / 200;
  private static final int MAX_SUMMARIES = 5_000;

  /** Results waiting for the disk hold their memory, so a run that outpaces the disk waits. */
  private static final int MAX_WAITING = 32;

  private static final Duration BETWEEN_LOOKS_FOR_A_STOP = Duration.ofMillis(50);

  private final CacheFolder folder;
  private final FaultLog faults;

  /** Larger results would push each other out of the folder before they are used again. */
  private final long maxRowsBytes;

  private final Cache<String, Result> results;
  private final Cache<String, Summary> summaries =
      Caffeine.newBuilder().maximumSize(MAX_SUMMARIES).softValues().executor(Runnable::run).build();
  private final Semaphore room = new Semaphore(MAX_WAITING);
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("opflow-cache").daemon().factory());

  /** A cache of at most that many bytes on disk, and a quarter of the heap in memory. */
  public ResultCache(Path folder, long maxBytes, FaultLog faults) {
    this.faults = faults;
    this.maxRowsBytes = maxBytes / 4;
    this.folder = new CacheFolder(folder, maxBytes);
    this.results =
        Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 4 / KILOBYTE)
            .<String, Result>weigher((_, result) -> kilobytes(result))
            .softValues()
            .executor(Runnable::run)
            .build();
  }

  /** What is known of a result without its rows, if that is in memory. */
  public Optional<Summary> remembered(String key) {
    return Optional.ofNullable(summaries.getIfPresent(key));
  }

  /** The same, or from the disk. That takes the exact shapes of the result's inputs. */
  public Optional<Summary> summary(String key, Inputs<Shape> inputs, Codec codec) {
    CacheFolder.Reader<Summary> reader =
        in -> codec.decode(CacheFolder.readBytes(in), Summary.class, columnsOf(inputs));
    return Optional.ofNullable(
        summaries.get(key, _ -> folder.read(key + SUMMARY, reader).orElse(null)));
  }

  /** A result, given the inputs that it came from, with which it shares its unchanged columns. */
  public Optional<Result> load(String key, Inputs<Product> inputs, Codec codec, Workers workers) {
    Result inMemory = results.getIfPresent(key);
    if (inMemory != null) {
      writer.execute(() -> folder.touch(key + SUMMARY, key + ROWS));
      return Optional.of(inMemory);
    }
    Optional<Result> stored =
        summary(key, inputs.map(Product::shape), codec)
            .flatMap(
                summary ->
                    folder.read(
                        key + ROWS, in -> new RowsReader(inputs, in, workers).read(summary)));
    stored.ifPresent(result -> results.put(key, result));
    return stored;
  }

  /** Keeps a result in memory only. */
  public void remember(String key, Result result) {
    results.put(key, result);
    summaries.put(key, result.summary());
  }

  /** Keeps a result in memory, and soon on disk. */
  public void store(
      String key, Result result, Inputs<Product> inputs, Codec codec, Workers workers) {
    remember(key, result);
    awaitRoom(workers);
    writer.execute(
        () -> {
          try {
            write(key, result, inputs, codec);
          } finally {
            room.release();
          }
        });
  }

  /** Lets go of all that is in memory. What is on disk stays. */
  public void forget() {
    results.invalidateAll();
    summaries.invalidateAll();
  }

  /** Waits until all that was stored is on disk. */
  @Override
  public void close() {
    writer.close();
  }

  private void awaitRoom(Workers workers) {
    try {
      while (!room.tryAcquire(BETWEEN_LOOKS_FOR_A_STOP.toMillis(), TimeUnit.MILLISECONDS)) {
        workers.checkCancelled();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private void write(String key, Result result, Inputs<Product> inputs, Codec codec) {
    try {
      byte[] summary = codec.encode(result.summary(), columnsOf(inputs.map(Product::shape)));
      RowsWriter rows = new RowsWriter(result, inputs, maxRowsBytes);
      if (rows.mayFit()) {
        folder.write(key + ROWS, rows::writeTo);
      }
      folder.write(key + SUMMARY, out -> CacheFolder.writeBytes(summary, out));
    } catch (RuntimeException | OutOfMemoryError failure) {
      faults.record("Caching a result", failure);
    }
  }

  /** Were these stored again with their steps, a chain's summaries would grow with its square. */
  private static List<Column> columnsOf(Inputs<Shape> inputs) {
    return inputs.all().stream()
        .flatMap(shape -> shape.columns().stream())
        .flatMap(schema -> schema.columns().stream())
        .toList();
  }

  /** A rough size, in which shared columns count for every table that has them. */
  private static int kilobytes(Result result) {
    long cells = result.tables().values().stream().mapToLong(ResultCache::weightInCells).sum();
    long allowanceForViewsAndModels = 256;
    return (int)
        Math.min(Integer.MAX_VALUE, cells * Double.BYTES / KILOBYTE + allowanceForViewsAndModels);
  }

  /** A cluster's table takes none of this heap, but only some 200 large ones may stay. */
  private static long weightInCells(Table table) {
    long cells = table.rowCount() * table.schema().columns().size();
    return table instanceof SpreadTable ? Math.min(cells, CELLS_FOR_A_SPREAD_TABLE) : cells;
  }
}
