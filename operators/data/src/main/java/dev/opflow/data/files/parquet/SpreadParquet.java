package dev.opflow.data.files.parquet;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Runs;
import dev.opflow.api.table.Schema;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.PartSizes;
import dev.opflow.data.files.cells.SharedFile;
import dev.opflow.data.files.cells.Source;
import dev.opflow.data.files.cells.SpreadRows;
import dev.opflow.data.files.types.SpreadTyping;
import dev.opflow.data.files.types.TypeOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Reads like Parquet files on a cluster. The driver reads their footers, and a task some row
 * groups.
 */
public final class SpreadParquet {
  /** DuckDB's name for a row's position, unless a column has it. A test of it skips row groups. */
  private static final String POSITION = "file_row_number";

  private final List<SharedFile> files;
  private final ParquetColumns columns;
  private final Schema schema;
  private final Cluster cluster;
  private final Workers workers;

  /** The rows of a file from one position up to another. */
  private record Slice(SharedFile file, long from, long to) {
    long rows() {
      return to - from;
    }
  }

  /** What one task reads. */
  private record Share(List<Slice> slices, long rowsBefore, ParquetColumns columns) {
    List<Batch> read(Schema wanted, Workers workers) {
      return Runs.fullBatches(
          slices.stream().flatMap(slice -> read(slice, wanted, workers).stream()).toList());
    }

    private List<Batch> read(Slice slice, Schema wanted, Workers workers) {
      String from =
          "FROM (SELECT %s %s WHERE %s BETWEEN %d AND %d)"
              .formatted(
                  columns.selectionAsStored(),
                  ParquetSql.rowsOf(Stream.of(slice.file().file())),
                  POSITION,
                  slice.from(),
                  slice.to() - 1);
      return slice
          .file()
          .read(
              workers,
              new Inferences(),
              visit -> new ParquetFiles(List.of(visit), columns, from).batches(wanted));
    }
  }

  /** The columns of a share that are read from their spelling. */
  private record SpelledShare(Share share, Schema columns) implements SpreadTyping.Part {
    @Override
    public Source source(Workers workers, Inferences inferences) {
      List<Batch> stored = share.read(columns, workers);
      return () -> new Spelled(stored, columns.names(), share.rowsBefore());
    }

    @Override
    public void requireUnchanged() {
      share.slices().forEach(slice -> slice.file().requireSame());
    }
  }

  /** Files that have these columns together. */
  public SpreadParquet(
      List<SharedFile> files, ParquetColumns columns, Cluster cluster, Workers workers) {
    this.files = files;
    this.columns = columns;
    this.schema = columns.schema();
    this.cluster = cluster;
    this.workers = workers;
  }

  /** The rows as {@link Retyped} gives them; or nothing, if they cannot be shared out. */
  public Optional<SpreadRows> read(
      TypeOptions options, PartSizes sizes, Inferences inferences, DoubleConsumer progress)
      throws IOException {
    if (schema.names().stream().anyMatch(POSITION::equalsIgnoreCase)) {
      return Optional.empty();
    }
    List<Share> all = shares(sizes);
    if (all.size() < 2) {
      return Optional.empty();
    }
    Spread<Share> shares = cluster.spread(all);
    Schema affected = Retyped.affected(schema, options);
    Schema others = schema.where(column -> !affected.has(column.name()));
    if (affected.columns().isEmpty()) {
      return Optional.of(new SpreadRows(schema, stored(shares, schema, progress)));
    }
    SpreadRows retyped =
        SpreadTyping.load(
            requireNonNull(new Spelled(List.of(), affected.names(), 0).next()),
            shares.map((_, share) -> new SpelledShare(share, affected)),
            Retyped.stated(affected, options),
            workers,
            inferences,
            progress);
    return Optional.of(
        others.columns().isEmpty()
            ? retyped
            : new SpreadRows(
                schema.map(column -> retyped.schema().find(column.name()).orElse(column)),
                stored(shares, others, _ -> {})
                    .zip(retyped.partitions())
                    .map(
                        (_, pair) ->
                            ParquetFiles.sideBySide(List.of(pair.first(), pair.second())))));
  }

  private Spread<List<Batch>> stored(Spread<Share> shares, Schema wanted, DoubleConsumer progress) {
    Workers portable = workers;
    return shares.map((_, share) -> share.read(wanted, portable), progress);
  }

  private List<Share> shares(PartSizes sizes) {
    List<Slice> groups =
        workers.map(files, this::rowGroups).stream().flatMap(List::stream).toList();
    long rowBytes = (long) Long.BYTES * schema.columns().size();
    long rows = groups.stream().mapToLong(Slice::rows).sum();
    if (rows == 0) {
      return List.of();
    }
    long partRows = Math.ceilDiv(sizes.partBytes(rows * rowBytes, cluster.slots()), rowBytes);
    List<Slice> slices = groups.stream().flatMap(group -> cut(group, partRows)).toList();

    List<Share> shares = new ArrayList<>();
    long rowsBefore = 0;
    for (List<Slice> own : PartSizes.group(slices, Slice::rows, partRows)) {
      shares.add(new Share(own, rowsBefore, columns));
      rowsBefore += own.stream().mapToLong(Slice::rows).sum();
    }
    return shares;
  }

  /** Each task with rows of a group unpacks all of it, so only a very large one is cut. */
  private static Stream<Slice> cut(Slice group, long partRows) {
    long rows = group.rows();
    long count = Math.max(1, rows / partRows);
    return LongStream.range(0, count)
        .mapToObj(
            index ->
                new Slice(
                    group.file(),
                    group.from() + rows * index / count,
                    group.from() + rows * (index + 1) / count));
  }

  private List<Slice> rowGroups(SharedFile file) {
    Batch groups =
        ParquetSql.query(
            "SELECT max(row_group_num_rows) AS size %s GROUP BY row_group_id ORDER BY row_group_id"
                .formatted(ParquetSql.footersOf(Stream.of(file.file()))),
            workers);
    List<Slice> slices = new ArrayList<>();
    long from = 0;
    for (double size : groups.values("size").numbers()) {
      slices.add(new Slice(file, from, from + (long) size));
      from += (long) size;
    }
    return slices;
  }
}
