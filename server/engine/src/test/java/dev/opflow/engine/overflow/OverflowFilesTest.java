package dev.opflow.engine.overflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.memory.Overflow;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OverflowFilesTest {
  private static final long MEGABYTE = 1 << 20;

  @TempDir static Path folder;

  @Test
  void everyKindOfCellComesBackAsItWent() {
    OverflowFiles files = new OverflowFiles(folder, Long.MAX_VALUE);
    SplittableRandom random = new SplittableRandom(7);
    String[] words = {"", "a", "größer", "数据", "😀", null};
    for (int size : new int[] {0, 1, 5, 6, 7, 1_000}) {
      Texts texts =
          Texts.of(
              random.ints(size, 0, words.length).mapToObj(i -> words[i]).toArray(String[]::new));
      for (Values values :
          List.of(
              new Numbers(random.longs(size).mapToDouble(Double::longBitsToDouble).toArray()),
              new Longs(ColumnType.TIMESTAMP, random.longs(size, 0, 1L << 50).toArray()),
              texts,
              texts.slice(0, size / 3))) {
        Overflow.Stored stored = files.store(values);
        int[] rows = random.ints(5, -1, values.size()).toArray();

        assertThat(spelled(stored.get())).isEqualTo(spelled(values));
        assertThat(spelled(stored.take(rows))).isEqualTo(spelled(values.take(rows)));
      }
    }
  }

  @Test
  void aFullBudgetIsRefusedUntilCellsAreLetGo() {
    OverflowFiles files = new OverflowFiles(folder, 70 * MEGABYTE);
    List<ByteBuffer> inUse = new ArrayList<>(List.of(files.map((int) (60 * MEGABYTE))));

    assertThatThrownBy(() -> files.store(Numbers.of(1)))
        .isInstanceOf(ProblemException.class)
        .hasMessageContainingAll("60 MB", "--temporary-size from 70");

    assertThat(inUse.removeFirst().capacity()).isEqualTo(60 * MEGABYTE);
    assertThat(files.store(Numbers.of(1)).get().numbers()).containsExactly(1);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It lists a file until the process ends.")
  void noFileHasANameThatACrashCouldLeaveBehind() {
    Supplier<Values> stored = new OverflowFiles(folder, Long.MAX_VALUE).store(Numbers.of(1, 2));

    assertThat(folder).isEmptyDirectory();
    assertThat(stored.get().numbers()).containsExactly(1, 2);
  }

  private static List<String> spelled(Values values) {
    return IntStream.range(0, values.size()).mapToObj(values::text).toList();
  }
}
