package dev.opflow.data.files;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.memory.Memory;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Runs;
import dev.opflow.api.table.Table;
import dev.opflow.data.files.cells.PartSizes;
import dev.opflow.data.files.cells.PieceWriter;
import dev.opflow.data.files.text.RowSpeller;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * Writes a cluster's table to one file. Tasks encode as many pieces at a time as the driver has
 * room for, and it appends them in order. So only the driver needs the file, and no machine keeps
 * its bytes.
 *
 * @param pieceCells the most cells in a piece
 * @param fetchedBytes about the most that the driver fetches at once, unless one piece is larger
 */
record SpreadWriting(int pieceCells, long fetchedBytes) {
  static final SpreadWriting DEFAULT = new SpreadWriting(4 << 20, Memory.NODE_LIMIT / 4);

  private record Piece(int partition, int position, long bytes) {}

  void write(Table table, Cluster cluster, PieceWriter writer, DoubleConsumer progress)
      throws IOException {
    int rows = Math.ceilDiv(pieceCells, table.schema().columns().size());
    Spread<List<List<Batch>>> runs =
        cluster.partitions(table).map((_, batches) -> Runs.of(batches, rows));
    List<Piece> pieces =
        runs.gather(SpreadWriting::describe).stream().flatMap(List::stream).toList();
    List<List<Piece>> fetches = PartSizes.group(pieces, Piece::bytes, fetchedBytes);
    Portable<List<Batch>, byte[]> encoder = writer.encoder();
    for (int index = 0; index < fetches.size(); index++) {
      for (byte[] piece : encode(runs, fetches.get(index), encoder, table.workers())) {
        writer.append(piece);
      }
      progress.accept((index + 1.0) / fetches.size());
    }
  }

  private static List<Piece> describe(int partition, List<List<Batch>> runs) {
    return IntStream.range(0, runs.size())
        .mapToObj(
            position ->
                new Piece(
                    partition,
                    position,
                    runs.get(position).stream().mapToLong(SpreadWriting::likelyBytes).sum()))
        .toList();
  }

  /** JSON, which takes the most room, names the column in each cell. */
  private static long likelyBytes(Batch rows) {
    long names = rows.names().stream().mapToLong(String::length).sum();
    return names * rows.rowCount() + RowSpeller.likelyBytes(rows);
  }

  private static List<byte[]> encode(
      Spread<List<List<Batch>>> runs,
      List<Piece> wanted,
      Portable<List<Batch>, byte[]> encoder,
      Workers workers) {
    List<byte[]> encoded = new ArrayList<>();
    runs.gather(
        wanted.stream().map(Piece::partition).distinct().toList(),
        (partition, own) ->
            workers.map(
                wanted.stream().filter(piece -> piece.partition() == partition).toList(),
                piece -> encoder.apply(own.get(piece.position()))),
        encoded::addAll);
    return encoded;
  }
}
