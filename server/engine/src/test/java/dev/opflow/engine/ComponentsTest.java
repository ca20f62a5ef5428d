package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingType;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComponentsTest extends ComponentFlows {
  @Test
  void nodesInsideAComponentHaveTheResultsThatTheyHadOutside() {
    RunOutcome plain =
        run("r read", "l roles r", "c centre l", "m mean c {offset: 2}", "p probe m");
    learnerComponent();

    RunOutcome packed = run("r read", "l roles r", "k learner.flow.json l {more: 2}", "p probe k");

    assertThat(fakes.ran).isEmpty();
    assertThat(packed.node("p").key()).isEqualTo(plain.node("p").key());
    assertThat(packed.nodes()).containsOnlyKeys("r", "l", "k/c", "k/m", "p");
    assertThat(packed.directlyIn(NodeIds.TOP)).containsExactly("r", "l", "k", "p");
    assertThat(numbers(packed, "k", "prediction")).isEqualTo(numbers(plain, "m", "prediction"));
  }

  @Test
  void componentsNestAndHandTheirSettingsDown() {
    learnerComponent();
    component(
        "outer",
        "{by: {type: 'setting', default: 5}}",
        "in table-input",
        "l roles in",
        "k learner.flow.json l {more: {$parameter: 'by'}}",
        "out table-output k.table");

    RunOutcome outcome = run("r read", "a outer.flow.json r", "b outer.flow.json r {by: 7}");

    // The median of x is 2.5, and the mean of y 26.5.
    assertThat(numbers(outcome, "a", "prediction")[0]).isEqualTo(1 - 2.5 + 26.5 + 5);
    assertThat(numbers(outcome, "b/k/m", "prediction")[0]).isEqualTo(1 - 2.5 + 26.5 + 7);
    Setting field = plan("a outer.flow.json").expansion().uses().get("a").form().getFirst();
    assertThat(field.accepts()).isInstanceOf(SettingType.Quantity.class);
  }

  @Test
  void editingAComponentRerunsJustWhatItChanges() {
    component("step", "{}", "in table-input", "a probe in {act: 'a'}", "out table-output a");
    run("r read", "k step.flow.json r", "p probe k {act: 'p'}");
    component("step", "{}", "in table-input", "a probe in {act: 'b'}", "out table-output a");

    run("r read", "k step.flow.json r", "p probe k {act: 'p'}");

    assertThat(fakes.ran).containsExactly("b", "p");
  }

  @Test
  void aComponentsPathsStartAtItsOwnFolderAndThoseGivenToItAtTheFlows() throws IOException {
    component("parts/inner", "{}", "r read {path: 'own.txt'}", "out table-output r");
    component(
        "parts/source",
        "{file: {type: 'file', default: 'own.txt'}}",
        "i inner.flow.json",
        "r read {path: {$parameter: 'file'}}",
        "out table-output r");
    Files.writeString(folder.resolve("parts/own.txt"), "9\n");

    RunOutcome outcome =
        run("a parts/source.flow.json", "b parts/source.flow.json {file: 'numbers.txt'}");

    assertThat(numbers(outcome, "a", "x")).containsExactly(9);
    assertThat(numbers(outcome, "b/i/r", "x")).containsExactly(9);
    assertThat(numbers(outcome, "b", "x")).containsExactly(1, 2, 3, 100);
  }

  @Test
  void aTrialRefitsTheNodesInsideAndTriesTheComponentsSettings() {
    learnerComponent();

    RunOutcome outcome =
        run(
            "r read",
            "s split r",
            "l roles s",
            "k learner.flow.json l",
            "t remake model=k {parts: ['test', 'train', 'train', 'out'], with: {'k.more': 10}}");

    // On the rows 2 and 3, the median of x and the mean of y are both 2.5.
    assertThat(numbers(outcome, "t", "prediction")).containsExactly(1 - 2.5 + 2.5 + 10);
  }

  @Test
  void aSearchInsideAComponentNamesItsOwnNodesAndThoseAroundIt() {
    component(
        "search",
        "{}",
        "in table-input",
        "m mean in",
        "t remake model=m {parts: ['test', 'train', 'train', 'out'], with: {'m.offset': 10, 'c.column': 'x'}}",
        "out table-output t");

    RunOutcome outcome =
        run("r read", "s split r", "l roles s", "c centre l", "k search.flow.json c", "m probe k");

    assertThat(numbers(outcome, "m", "prediction")).containsExactly(11);
  }

  @Test
  void aSearchRunsAgainWhenTheSettingThatItTriesGetsAnotherMeaning() {
    String[] flow = {
      "r read",
      "s split r",
      "l roles s",
      "k two.flow.json l",
      "t remake model=k {parts: ['test', 'train', 'train', 'out'], with: {'k.p': 'y'}}"
    };
    String parameters = "{p: {type: 'setting'}}";
    String[] ends = {"in table-input", "m mean b", "out model-output model=m"};
    component(
        "two",
        parameters,
        ends[0],
        "a probe in {act: {$parameter: 'p'}}",
        "b probe a",
        ends[1],
        ends[2]);
    RunOutcome before = run(flow);
    component(
        "two",
        parameters,
        ends[0],
        "a probe in",
        "b probe a {act: {$parameter: 'p'}}",
        ends[1],
        ends[2]);

    RunOutcome after = run(flow);

    assertThat(after.node("k").cached()).isTrue();
    assertThat(after.node("t").key()).isNotEqualTo(before.node("t").key());
  }

  @Test
  void aComponentByItselfTakesItsRowsFromItsExampleAndNothingElseOfIt() {
    FlowFile step = file("in table-input", "c centre in", "out table-output c");
    save("step", with(step, "component", "{example: {flow: 'host.flow.json', node: 'k'}}"));
    component("source", "{}", "r read", "e effect r {act: 'write'}", "out table-output r");
    component(
        "host", "{}", "s source.flow.json", "k step.flow.json s", "e effect k {act: 'write'}");

    Plan plan = engine.plan(FlowFile.read(folder.resolve("step.flow.json")).flow(), folder);
    RunOutcome outcome = engine.run(plan, RunListener.NONE);

    assertThat(numbers(outcome, "c", "x")).containsExactly(-1.5, -0.5, 0.5, 97.5);
    assertThat(fakes.ran).containsExactly("read", "centre");
  }

  @Test
  void aBypassedComponentHandsItsTableOn() {
    learnerComponent();
    FlowFile flow =
        file("r read", "k learner.flow.json r", "p probe k.table")
            .edited(List.of(new Change(List.of("nodes", "k", "bypass"), Json.tree(true))));

    RunOutcome outcome = engine.run(engine.plan(flow.flow(), folder), RunListener.NONE);

    assertThat(numbers(outcome, "p", "x")).containsExactly(1, 2, 3, 100);
  }

  @Test
  void aFailureInsideFailsTheComponentAndSkipsWhatFollows() {
    component("step", "{}", "in table-input", "a probe in {act: 'fail'}", "out table-output a");
    fakes.acts.put(
        "fail",
        _ -> {
          throw new ProblemException("No.");
        });

    RunOutcome outcome = run("r read", "k step.flow.json r", "p probe k");

    assertThat(outcome.node("k").state()).isEqualTo(NodeOutcome.State.FAILED);
    assertThat(outcome.node("p").state()).isEqualTo(NodeOutcome.State.SKIPPED);
    assertThat(outcome.problems()).map(Problem::toString).containsExactly("k/a: No.");
  }
}
