package dev.opflow.learning.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FoldTest {
  @Test
  void eachFoldHoldsBackOtherRowsOfEveryClass() {
    List<Fold> folds = Fold.heldBack(Rows.twoClasses(80), 0.25, 4, 1, Workers.SERIAL);

    assertThat(folds.stream().flatMapToInt(fold -> Arrays.stream(fold.check())))
        .hasSize(80)
        .doesNotHaveDuplicates();
    for (Fold fold : folds) {
      assertThat(fold.fit()).hasSize(60).doesNotContain(fold.check());
      assertThat(Arrays.stream(fold.check()).filter(row -> row % 4 == 0)).hasSize(5);
    }
  }

  @Test
  void aStopIsNoticedBetweenFolds() {
    AtomicInteger looks = new AtomicInteger();
    Workers stoppedMidway = Workers.SERIAL.until(() -> looks.incrementAndGet() > 4);

    assertThatThrownBy(() -> Fold.heldBack(Rows.twoClasses(80), 0.125, 8, 1, stoppedMidway))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void copiesOfHeldBackRowsAreNotLearnedFrom() {
    Stream<String> lines =
        IntStream.range(0, 80)
            .mapToObj(row -> "%d,%s,%s".formatted(row % 40, row < 40 ? "" : "added", row % 2 == 0));
    Examples examples =
        Rows.of(
            Stream.concat(Stream.of("x, mark:sampling, y:label"), lines).toArray(String[]::new));
    Fold fold = Fold.heldBack(examples, 0.25, 1, 1, Workers.SERIAL).getFirst();

    assertThat(fold.check()).hasSize(10);
    assertThat(Arrays.stream(fold.fit()).map(row -> row % 40).toArray())
        .hasSize(60)
        .doesNotContain(fold.check());
  }

  @Test
  void rowsInventedFromHeldBackRowsAreNotLearnedFrom() {
    // The added row 40 + n lies between the real rows n and n + 2.
    Stream<String> lines =
        Stream.concat(
            IntStream.range(0, 40)
                .mapToObj(row -> "%d,,%d,%d,%s".formatted(row, 100 + row, 100 + row, row % 2 == 0)),
            IntStream.range(0, 38)
                .mapToObj(
                    row ->
                        "%d.5,added,%d,%d,%s".formatted(row, 100 + row, 102 + row, row % 2 == 0)));
    String header = "x, mark:sampling, from:sampling, to:sampling, y:label";
    Examples examples = Rows.of(Stream.concat(Stream.of(header), lines).toArray(String[]::new));
    Fold fold = Fold.heldBack(examples, 0.25, 1, 1, Workers.SERIAL).getFirst();

    List<Integer> held = Arrays.stream(fold.check()).boxed().toList();
    assertThat(held).hasSize(10);
    assertThat(Arrays.stream(fold.fit()).filter(row -> row >= 40).map(row -> row - 40).toArray())
        .containsExactlyInAnyOrder(
            IntStream.range(0, 38)
                .filter(row -> !held.contains(row) && !held.contains(row + 2))
                .toArray());
  }

  @Test
  void aValidationPartIsUsedInstead() {
    Examples examples =
        Rows.of(
            "x, part:part, y:label",
            "1,train,a",
            "2,validation,a",
            "3,train,b",
            "4,validation,unseen",
            "5,test,b");
    Fold fold = Fold.heldBack(examples, 0.25, 1, 1, Workers.SERIAL).getFirst();

    assertThat(fold.fit()).containsExactlyInAnyOrder(0, 1);
    assertThat(fold.check()).containsExactly(2);
  }

  @Test
  void aNegativeWeightIsRefused() {
    assertThatThrownBy(() -> Rows.of("x, w:weight, y:label", "1,-2,a", "2,1,b"))
        .hasMessageContaining("\"w\" has the value -2");
  }
}
