package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.model.Input;
import dev.opflow.api.model.Model;
import dev.opflow.api.table.Origin;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Chain;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunOutcome;
import java.util.List;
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
    assertThat(numbers(outcome, "k", "x")).containsExactly(-1.5);
    assertThat(numbers(outcome, "k", "prediction")).containsExactly(1);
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
    assertThat(numbers(outcome, "k", "prediction")).containsExactly(110);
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
  void aSideBranchThatLearnsFromTheSameRowsIsPartOfTheChain() {
    List<String> nodes =
        List.of("r read", "l roles r", "a mean l", "p probe l", "q score p", "b mean q");
    Change wire = new Change(List.of("nodes", "q", "inputs", "model"), Json.tree("a"));
    Plan plan =
        engine.plan(file(nodes.toArray(String[]::new)).edited(List.of(wire)).flow(), folder);
    Chain chain = Chain.of(plan.graph(), "b").orElseThrow();
    assertThat(chain.entry().node()).isEqualTo("l");
    assertThat(chain.nodes()).containsExactly("a", "p", "q", "b");
  }

  @Test
  void aModelKnowsItsInputsAsTheyWereBeforeAnyFittedStep() {
    RunOutcome outcome = run("r read", "l roles r", "c centre l", "m mean c");
    Model model = outcome.node("m").result().orElseThrow().summary().models().get("model");
    Input x = model.inputs().getFirst();
    assertThat(x.column().origin()).isInstanceOf(Origin.Source.class);
    assertThat(x.at(0, 1).numbers()).containsExactly(1, 100);
  }

  @Test
  void planningChecksASearchSpaceAgainstTheChain() {
    Plan plan =
        plan(
            "r read",
            "l roles r",
            "m mean l",
            "k remake model=m {with: {'m.ofset': [1], 'm.offset': [1, 'two'], 'r.path': ['a']}}");
    assertThat(plan.problems())
        .extracting(Problem::message)
        .containsExactly(
            "The node \"m\" has no setting \"ofset\". Did you mean \"offset\"?",
            "\"offset\" takes a number, not \"two\".",
            "\"r.path\" is not a setting of the nodes that make the model. Write NODE.SETTING, where NODE is one of: m.");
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
