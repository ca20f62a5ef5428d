package dev.opflow.api.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RowSampleTest {
  private static final Schema SCHEMA =
      Schema.of(
          Column.of("id", ColumnType.INTEGER),
          Column.of("part", ColumnType.TEXT).withRole(Role.PART));

  /** The ids from 0 to 2,999, of which every third is a test row. */
  private static long[] sample(int batchRows, Part part, int limit) {
    Batch rows =
        Batch.ofRows(3_000)
            .with("id", Longs.of(LongStream.range(0, 3_000).toArray()))
            .with(
                "part",
                Texts.of("test", "train", "train")
                    .take(IntStream.range(0, 3_000).map(row -> row % 3).toArray()));
    List<Batch> batches =
        IntStream.range(0, 3_000 / batchRows)
            .mapToObj(batch -> rows.slice(batch * batchRows, (batch + 1) * batchRows))
            .toList();
    Table sample = RowSample.of(Table.of(SCHEMA, batches, Workers.SERIAL), part, limit);
    return ((Longs) sample.whole().values("id")).longs();
  }

  @Test
  void takesOneRowOfThePartFromEachStretchWhateverTheBatches() {
    long[] ids = sample(3_000, Part.TEST, 100);
    assertThat(LongStream.of(ids).map(id -> id / 30).toArray())
        .isEqualTo(LongStream.range(0, 100).toArray());
    assertThat(LongStream.of(ids)).allMatch(id -> id % 3 == 0);
    assertThat(sample(20, Part.TEST, 100)).isEqualTo(ids);
  }

  @Test
  void doesNotFallIntoStepWithRowsThatAlternate() {
    assertThat(LongStream.of(sample(500, Part.TEST, 100)).filter(id -> id % 2 == 0).count())
        .isBetween(40L, 60L);
  }

  @Test
  void aSmallPartIsTakenWhole() {
    assertThat(sample(500, Part.TRAIN, 5_000)).hasSize(2_000).doesNotHaveDuplicates();
    assertThat(sample(500, Part.VALIDATION, 10)).isEmpty();
  }
}
