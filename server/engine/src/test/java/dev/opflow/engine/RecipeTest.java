package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.run.RunOutcome;
import org.junit.jupiter.api.Test;

class RecipeTest extends TinyFlows {
  @Test
  void theWholeChainIsRefittedOnOtherPartsWithoutItsSideEffects() {
    RunOutcome outcome =
        run(
            "r read",
            "s split r",
            "l roles s",
            "c centre l",
            "e effect c {act: 'save'}",
            "m mean e",
            "k remake model=m {parts: ['test', 'train', 'train', 'out']}");
    assertThat(numbers(outcome, "k", "x")).containsExactly(-1.5, -0.5, 0.5);
    assertThat(numbers(outcome, "k", "prediction")).containsExactly(1, 2, 3);
    assertThat(fakes.ran)
        .containsExactly(
            "read", "split", "roles", "centre", "save", "mean", "roles", "centre", "mean");
  }

  @Test
  void withoutASplitTheChainStartsAtTheFirstNodeThatLearns() {
    RunOutcome outcome =
        run(
            "r read",
            "l roles r",
            "c centre l",
            "m mean c",
            "k remake model=m {parts: ['train', 'train', 'train', 'test'], with: {'m.offset': 10}}");
    assertThat(numbers(outcome, "k", "prediction")).containsExactly(11, 12, 13, 110);
    assertThat(fakes.ran).containsExactly("read", "roles", "centre", "mean", "centre", "mean");
  }

  @Test
  void trialsShareTheResultsAboveTheSettingThatDiffers() {
    String remake =
        "k remake model=m {parts: ['train', 'train', 'train', 'test'], with: {'m.offset': %d}}";
    run("r read", "l roles r", "c centre l", "m mean c", remake.formatted(1));
    run("r read", "l roles r", "c centre l", "m mean c", remake.formatted(2));
    assertThat(fakes.ran).containsExactly("mean");
  }

  @Test
  void aWrongSettingIsNamed() {
    String remake =
        "k remake model=m {parts: ['train', 'train', 'train', 'test'], with: {'%s': 1}}";
    assertThat(
            run("r read", "l roles r", "m mean l", remake.formatted("m.ofset"))
                .problems()
                .getFirst()
                .message())
        .contains("\"offset\"");
    assertThat(
            run("r read", "l roles r", "m mean l", remake.formatted("r.path"))
                .problems()
                .getFirst()
                .message())
        .contains("\"r.path\"");
  }
}
