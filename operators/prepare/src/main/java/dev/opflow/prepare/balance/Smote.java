package dev.opflow.prepare.balance;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Invents rows of one class, each at a random point between a real row and one of its nearest
 * neighbours. Numeric features are interpolated; every other cell comes from the nearer of the two.
 */
final class Smote {
  private final int[] starts;
  private final int[] ends;
  private final double[] shares;

  private Smote(int[][] neighbours, int count, SplittableRandom random) {
    starts = Draw.evenly(IntStream.range(0, neighbours.length).toArray(), count, random);
    ends = new int[count];
    shares = new double[count];
    for (int row = 0; row < count; row++) {
      int[] near = neighbours[starts[row]];
      ends[row] = near[random.nextInt(near.length)];
      shares[row] = random.nextDouble();
    }
  }

  /** That many new rows, from at least two real ones. */
  static Batch invent(
      Batch real,
      Schema schema,
      int count,
      int neighbours,
      SplittableRandom random,
      Workers workers) {
    List<Column> features = schema.features();
    int[][] nearest =
        Space.of(real, features, workers)
            .nearest(Math.min(neighbours, real.rowCount() - 1), workers);
    Smote smote = new Smote(nearest, count, random);
    List<Column> numeric = features.stream().filter(column -> column.type().isNumeric()).toList();
    Iterator<Values> cells =
        workers.map(numeric, column -> smote.between(real.values(column.name()))).iterator();
    Map<String, Values> invented = new HashMap<>();
    numeric.forEach(column -> invented.put(column.name(), cells.next()));
    List<Column> parents = schema.parentColumns();
    Values rowNumbers = real.values(parents.getFirst().name());
    invented.put(parents.getFirst().name(), rowNumbers.take(smote.starts));
    invented.put(parents.getLast().name(), rowNumbers.take(smote.ends));
    return real.take(IntStream.range(0, count).map(smote::nearer).toArray()).with(invented);
  }

  private int nearer(int row) {
    return shares[row] < 0.5 ? starts[row] : ends[row];
  }

  /** Integers are rounded, which also keeps one-hot columns consistent with each other. */
  private Values between(Values real) {
    double[] numbers = real.numbers();
    if (real instanceof Longs(_, long[] integers)) {
      long[] invented = new long[shares.length];
      for (int row = 0; row < invented.length; row++) {
        double step = fromNearer(numbers, row);
        invented[row] = integers[nearer(row)] + Math.round(step);
      }
      return Longs.of(invented);
    }
    double[] invented = new double[shares.length];
    for (int row = 0; row < invented.length; row++) {
      invented[row] = numbers[nearer(row)] + fromNearer(numbers, row);
    }
    return new Numbers(invented);
  }

  /** How far the new number lies from that of the nearer row; 0 if either row has none. */
  private double fromNearer(double[] numbers, int row) {
    double span = numbers[ends[row]] - numbers[starts[row]];
    return Double.isFinite(span) ? span * (shares[row] - Math.rint(shares[row])) : 0;
  }
}
