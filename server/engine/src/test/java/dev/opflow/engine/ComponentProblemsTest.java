package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComponentProblemsTest extends ComponentFlows {
  @Test
  void aComponentThatContainsItselfIsNamedWithTheWayRound() {
    component("a", "{}", "x b.flow.json");
    component("b", "{}", "x ./a.flow.json");

    assertThat(problems("k a.flow.json"))
        .containsExactly(
            "k: The component \"a.flow.json\" contains itself: a.flow.json → b.flow.json → a.flow.json. Remove one of these uses.");
  }

  @Test
  void nestingAndGrowthHaveLimits() {
    component("deep0", "{}", "r read");
    component("wide0", "{}", "r read");
    for (int level = 1; level <= 16; level++) {
      component("deep" + level, "{}", "x deep%d.flow.json".formatted(level - 1));
      String part = " wide%d.flow.json".formatted(level - 1);
      component("wide" + level, "{}", "a" + part, "b" + part, "c" + part);
    }

    assertThat(problems("k deep15.flow.json")).isEmpty();
    assertThat(problems("k deep16.flow.json")).singleElement().asString().contains("16 deep");
    assertThat(problems("j deep8.flow.json", "k deep16.flow.json"))
        .singleElement()
        .asString()
        .contains("k: ", "16 deep");
    assertThat(problems("k wide15.flow.json")).singleElement().asString().contains("limit of 5000");
  }

  @Test
  void aValueThatMultipliesOnItsWayDownIsRefused() {
    String parameters = "{p: {type: 'text', default: 'x'}}";
    String tenfold =
        "{$text: [%s]}".formatted(String.join(",", Collections.nCopies(10, "{$parameter: 'p'}")));
    component("c0", parameters, "r read {path: {$parameter: 'p'}}");
    for (int level = 1; level <= 12; level++) {
      component("c" + level, parameters, "x c%d.flow.json {p: %s}".formatted(level - 1, tenfold));
    }

    assertThat(problems("k c12.flow.json")).singleElement().asString().contains("32 million");
  }

  @Test
  void aMissingComponentHoldsUpOnlyWhatNeedsIt() {
    learnerComponent();

    Plan plan = plan("r read", "k lerner.flow.json r", "p probe k.table", "q probe r");

    assertThat(plan.problems())
        .singleElement()
        .asString()
        .contains("k: ", "Did you mean \"learner.flow.json\"?");
    assertThat(plan.runnable()).containsExactly("r", "q");
  }

  @Test
  void aRenamedPortOrSettingIsAProblemThatSuggestsTheNewName() {
    learnerComponent();

    Plan plan = plan("r read", "k learner.flow.json tabel=r {mor: 1}", "p probe k.tables");

    assertThat(plan.problems())
        .map(Problem::toString)
        .containsExactlyInAnyOrder(
            "k.mor: There is no setting \"mor\". Did you mean \"more\"?",
            "k: The component \"learner.flow.json\" has no input \"tabel\". Did you mean \"table\"?",
            "k: The input \"table\" is not connected. Wire a table to it.",
            "p: The node \"k\" has no output \"tables\". Did you mean \"table\"?");
    assertThat(plan.runnable()).containsExactly("r");
  }

  @Test
  void aWrongSettingOfAComponentKeepsItsNodesFromRunningOnDefaults() {
    component(
        "source",
        "{file: {type: 'file'}}",
        "r read {path: {$parameter: 'file'}}",
        "out table-output r");

    Plan plan = plan("k source.flow.json", "p probe k");

    assertThat(plan.problems())
        .map(Problem::toString)
        .containsExactly("k.file: \"file\" needs a value.");
    assertThat(plan.runnable()).isEmpty();
    assertThat(engine.start(plan, List.of("p"), RunListener.NONE).outcome().join().status())
        .isEqualTo(RunOutcome.Status.INVALID);
  }

  @Test
  void portsThatAreUnwiredNamedAlikeOrWiredInACircleAreProblems() {
    component("open", "{}", "a table-output", "b table-input", "c table-input", "p probe c");
    component("through", "{}", "in table-input", "out table-output in");

    assertThat(problems("r read", "k open.flow.json r", "p probe k"))
        .containsExactlyInAnyOrder(
            "k/a: The input \"table\" is not connected. Wire a table to it.",
            "k/c.name: Another input is called \"table\". Give this one a name of its own.");
    assertThat(plan("r read", "k open.flow.json r", "p probe k").runnable()).containsExactly("r");
    assertThat(problems("k through.flow.json k", "p probe k"))
        .singleElement()
        .asString()
        .contains("cycle");
    assertThat(plan("k through.flow.json k", "p probe k").runnable()).isEmpty();
    assertThat(problems("in table-input", "p probe in"))
        .singleElement()
        .asString()
        .contains("choose an example");
  }

  @Test
  void theLeakCheckSeesIntoAComponentAndMovesAllOfIt() {
    component("step", "{}", "in table-input", "c centre in", "out table-output c");
    component("parts", "{}", "in table-input", "s split in", "out table-output s");
    FlowFile leaky = file("r read", "k step.flow.json r", "s split k", "l roles s", "m mean l");

    Problem leak = engine.plan(leaky.flow(), folder).problems().getFirst();
    Plan fixed = engine.plan(leaky.edited(leak.fix().orElseThrow().changes()).flow(), folder);

    assertThat(leak.toString()).startsWith("k/c: \"k/c\" learns from its rows before \"s\"");
    assertThat(fixed.problems()).isEmpty();
    assertThat(fixed.graph().order()).containsExactly("r", "s", "l", "k/c", "m");
    assertThat(problems("r read", "c centre r", "k parts.flow.json c"))
        .singleElement()
        .asString()
        .contains("before \"k/s\"");
  }

  @Test
  void aSettingThatNoTrialWouldFeelCannotBeSearched() {
    component(
        "all",
        "{rows: {type: 'setting'}, more: {type: 'number', default: 0}, idle: {type: 'number'}}",
        "in table-input",
        "s split in {testRows: {$parameter: 'rows'}}",
        "l roles s",
        "m mean l {offset: {$parameter: 'more'}}",
        "out model-output model=m");

    assertThat(
            problems(
                "r read",
                "k all.flow.json r",
                "t remake model=k {with: {'k.rows': [1], 'k.idle': [1], 'k.more': ['x'], 'k.mor': [1]}}"))
        .containsExactly(
            "t.with: \"k.rows\" cannot be searched: it changes \"k/s\", which is the same for every trial.",
            "t.with: \"k.idle\" cannot be searched: no node that makes the model uses it.",
            "t.with: The parameter \"more\" takes a number, not \"x\".",
            "t.with: The node \"k\" has no setting \"mor\". Did you mean \"more\"?");
  }

  @Test
  void aServerReadsNoComponentOutsideItsWorkspace() throws IOException {
    component("outside", "{}", "r read");
    Workspace workspace = new Workspace(Files.createDirectory(folder.resolve("workspace")));

    try (Engine server =
        new Engine(fakes.catalog(), workspace, Access.confinedTo(workspace, List.of()), 1, 0)) {
      assertThat(server.plan(file("k ../outside.flow.json").flow(), workspace.root()).problems())
          .singleElement()
          .asString()
          .contains("The server does not read");
    }
  }
}
