package dev.opflow.evaluate;

import static java.util.function.Predicate.not;

import dev.opflow.api.Fitting;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Distinct;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.evaluate.explore.group.Pieces;
import dev.opflow.prepare.categories.EncodeTarget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds held-out rows that are copies of training rows, in every feature and the label. Where the
 * features have few values, rows also agree by chance, and nothing is said.
 */
final class Repeats {
  private static final int SAMPLED_ROWS = 1_000;
  private static final int MIN_COPIES = 3;
  private static final double MIN_SHARE = 0.01;

  /** Copies must be so many times as common as chance would make them. */
  private static final double BEYOND_CHANCE = 100;

  /** Rows with equal features may differ in the label this share as often as any two rows do. */
  private static final double MAX_DISAGREEMENT = 0.2;

  private static final int SIEVES = 3;
  private static final int SIEVE_BITS = 18;

  /**
   * One column of the sample.
   *
   * @param chance that two rows have the same cell
   */
  private record Sieve(Column column, Values cells, double chance) {
    static Sieve of(Column column, Batch sample) {
      Values cells = sample.values(column.name());
      int[] seen = new int[cells.size() + 1]; // By code plus 1, so that gaps count as a value too.
      double pairs = 1;
      for (int code : Distinct.of(cells).codes()) {
        pairs += seen[code + 1]++;
      }
      return new Sieve(column, cells, pairs / (1 + cells.size() * (cells.size() - 1.0) / 2));
    }

    /** Drops most of the rows whose cell is not in the sample. */
    Table sift(Table table) {
      BitSet present = new BitSet(1 << SIEVE_BITS);
      LongStream.of(RowHashes.keysOf(cells)).forEach(key -> present.set(slot(key)));
      return table.transform(
          table.schema(),
          batch -> batch.take(passing(RowHashes.keysOf(batch.values(column.name())), present)));
    }

    private static int[] passing(long[] cells, BitSet present) {
      IntStream.Builder rows = IntStream.builder();
      for (int row = 0; row < cells.length; row++) {
        if (present.get(slot(cells[row]))) {
          rows.add(row);
        }
      }
      return rows.build().toArray();
    }

    private static int slot(long key) {
      return (int) ((key * RowHashes.GOLDEN_RATIO) >>> (Long.SIZE - SIEVE_BITS));
    }
  }

  private Repeats() {}

  static void check(
      Table table,
      Scope scope,
      long heldOut,
      Column label,
      List<Column> features,
      Fitting fitting) {
    // Target encoding gives a training row other values than it gives a held-out copy.
    List<Column> alike = features.stream().filter(not(EncodeTarget::isBehind)).toList();
    Batch sample = sample(table, scope, heldOut, fitting.seed());
    if (alike.isEmpty() || sample.rowCount() < MIN_COPIES) {
      return;
    }
    List<Sieve> sieves =
        fitting.workers().map(alike, column -> Sieve.of(column, sample)).stream()
            .sorted(Comparator.comparingDouble(Sieve::chance))
            .toList();
    double sameLabel = Sieve.of(label, sample).chance();
    double byChance = table.rowCount() * sameLabel;
    for (Sieve sieve : sieves) {
      byChance *= sieve.chance();
    }
    if (byChance * BEYOND_CHANCE > 1) {
      return;
    }
    Table candidates = table;
    for (Sieve sieve : sieves.subList(0, Math.min(SIEVES, sieves.size()))) {
      candidates = sieve.sift(candidates);
    }
    Table training = candidates.part(Part.TRAIN);
    if (training.rowCount() == 0) {
      return;
    }
    long[] twins =
        matches(sample, training, Stream.concat(alike.stream(), Stream.of(label)).toList());
    double agreement =
        (double) LongStream.of(twins).sum() / LongStream.of(matches(sample, training, alike)).sum();
    long copies = LongStream.of(twins).filter(count -> count > 0).count();
    double share = (double) copies / sample.rowCount();
    if (copies >= MIN_COPIES
        && share >= Math.max(MIN_SHARE, byChance * BEYOND_CHANCE)
        && 1 - agreement <= MAX_DISAGREEMENT * (1 - sameLabel)) {
      String amount =
          heldOut <= SAMPLED_ROWS
              ? "%d of the %d".formatted(copies, sample.rowCount())
              : "About %d%% of the".formatted(Math.round(100 * share));
      fitting.notice(
          "%s %s are also training rows, with the same features and label. The model has seen their answers, which flatters the scores. Remove duplicates before the split."
              .formatted(amount, scope.rows()));
    }
  }

  private static Batch sample(Table table, Scope scope, long heldOut, long seed) {
    if (heldOut <= SAMPLED_ROWS) {
      return table.part(scope.part()).whole();
    }
    int count = (int) (SAMPLED_ROWS * table.rowCount() / heldOut);
    long[] places = Pieces.scattered(table.rowCount(), count, new SplittableRandom(seed));
    Schema parts = table.schema().where(column -> column.role() == Role.PART);
    int[] inPart = parts.rowsIn(scope.part(), Pieces.take(table.withSchema(parts), places));
    return Pieces.take(table, IntStream.of(inPart).mapToLong(row -> places[row]).toArray());
  }

  /** For each row of the sample, in no order, how many training rows equal it in these columns. */
  private static long[] matches(Batch sample, Table training, List<Column> columns) {
    long[] wanted = RowHashes.of(sample, columns);
    Arrays.sort(wanted);
    long[] found =
        training.fold(
            rows -> {
              long[] counts = new long[wanted.length];
              for (long hash : RowHashes.of(rows, columns)) {
                int place = Arrays.binarySearch(wanted, hash);
                if (place >= 0) {
                  counts[place]++;
                }
              }
              return counts;
            },
            (earlier, later) -> {
              Arrays.setAll(earlier, place -> earlier[place] + later[place]);
              return earlier;
            });
    return LongStream.of(wanted).map(hash -> found[Arrays.binarySearch(wanted, hash)]).toArray();
  }
}
