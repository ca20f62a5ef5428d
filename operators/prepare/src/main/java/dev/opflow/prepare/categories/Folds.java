package dev.opflow.prepare.categories;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Table;
import dev.opflow.prepare.fitting.Target;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The labelled training rows, dealt at random into folds of one size.
 *
 * @param ofRow the fold of each row of the table; {@code count} for a row that is in none
 */
record Folds(int count, int[] ofRow) {
  static Folds deal(Table table, Target target, int count, long seed) {
    Batch rows = table.whole();
    int[] members =
        IntStream.of(table.schema().rowsIn(Part.TRAIN, rows))
            .filter(target.hasLabel(rows))
            .toArray();
    Shuffle.inPlace(members, new SplittableRandom(seed));
    int[] ofRow = new int[rows.rowCount()];
    Arrays.fill(ofRow, count);
    for (int place = 0; place < members.length; place++) {
      ofRow[members[place]] = place % count;
    }
    return new Folds(count, ofRow);
  }
}
