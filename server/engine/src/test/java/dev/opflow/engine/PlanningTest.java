package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.Fix;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PlanningTest extends TinyFlows {
  @Test
  void everyProblemIsReportedAtOnceByNodeAndSetting() {
    Plan plan =
        plan(
            "r read",
            "s split r {testRows: 9}",
            "l roles s {label: 'yy'}",
            "c centre l {column: 'word'}",
            "m mean l {ofset: 1}",
            "u centr l");
    assertThat(plan.problems())
        .extracting(Problem::toString)
        .containsExactlyInAnyOrder(
            "s.testRows: \"testRows\" takes a whole number of at least 0 and at most 3, not 9.",
            "l.label: There is no column \"yy\". Did you mean \"y\"?",
            "c.column: The column \"word\" is of the type text, and this setting takes integer or number.",
            "m.ofset: There is no setting \"ofset\". Did you mean \"offset\"?",
            "u: The operator \"centr\" is not installed. Did you mean \"centre\"?");
    assertThat(fakes.ran).isEmpty();
  }

  @Test
  void wrongWiresAreNamed() {
    assertThat(messages("r read", "k remake model=r"))
        .containsExactly("The input \"model\" takes a model, but \"r\" gives a table.");
    assertThat(messages("r read", "l roles r", "m mean l", "p probe m.model"))
        .containsExactly("The input \"table\" takes a table, but \"m.model\" gives a model.");
    assertThat(messages("read read", "p probe raed"))
        .singleElement()
        .asString()
        .endsWith("Did you mean \"read\"?");
    assertThat(messages("r read", "p probe r.tabel"))
        .singleElement()
        .asString()
        .endsWith("Did you mean \"table\"?");
    assertThat(messages("p probe")).singleElement().asString().contains("not connected");
  }

  @Test
  void aCycleIsReportedOnceWithItsMembers() {
    Plan plan = plan("below probe b", "a probe b", "b probe a", "r read");
    assertThat(plan.problems())
        .singleElement()
        .extracting(Problem::message)
        .asString()
        .contains("cycle through \"a\", \"b\".");
    assertThat(plan.runnable()).containsExactly("r");
  }

  @Test
  void anAbsentFileIsAProblemOfItsSetting() {
    assertThat(plan("r read {path: 'nubmers.txt'}").problems())
        .extracting(Problem::toString)
        .containsExactly(
            "r.path: The file \"nubmers.txt\" does not exist. Did you mean \"numbers.txt\"?");
  }

  @Test
  void learningBeforeASplitIsRefusedAndTheFixMovesItAfterTheRoles() {
    FlowFile leaky = file("r read", "c centre r", "s split c", "l roles s", "m mean l");
    Problem problem = engine.plan(leaky.flow(), folder).problems().getFirst();
    assertThat(problem.node()).contains("c");

    Plan fixed = engine.plan(leaky.edited(problem.fix().orElseThrow().changes()).flow(), folder);
    assertThat(fixed.problems()).isEmpty();
    assertThat(fixed.graph().order()).containsExactly("r", "s", "l", "c", "m");
  }

  @Test
  void theFixForAMisspeltNameMendsTheFlow() {
    for (String node : List.of("c centre r {column: 'X'}", "c centre r {colum: 'x'}")) {
      FlowFile misspelt = file("r read", node);
      Fix fix = engine.plan(misspelt.flow(), folder).problems().getFirst().fix().orElseThrow();
      assertThat(misspelt.edited(fix.changes()).flow().node("c").settings().toString())
          .isEqualTo("{\"column\":\"x\"}");
    }
  }

  @Test
  void belowAnUnknownSchemaColumnsAreCheckedWhenTheyExist() {
    String[] nodes = {"d live", "c centre d {column: 'xx'}"};
    assertThat(plan(nodes).problems()).isEmpty();
    RunOutcome outcome = run(nodes);
    assertThat(outcome.status()).isEqualTo(RunOutcome.Status.FAILED);
    assertThat(outcome.problems().getFirst().message()).contains("Did you mean \"x\"?");
  }

  @Test
  void aBypassedNodeHandsItsTableOn() {
    FlowFile flow =
        file("r read", "c centre r", "p probe c")
            .edited(List.of(new Change(List.of("nodes", "c", "bypass"), Json.tree(true))));
    assertThat(numbers(engine.run(engine.plan(flow.flow(), folder), RunListener.NONE), "p", "x"))
        .containsExactly(1, 2, 3, 100);
  }

  @Property(seed = "7", tries = 200)
  void anyWiringPlansWithoutAFaultAndOrdersEveryNode(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> operators =
        List.of(
            "live", "split", "roles", "centre", "mean", "probe", "effect", "gate", "remake",
            "absent");
    String[] nodes = new String[7];
    Arrays.setAll(
        nodes,
        index ->
            "n%d %s %s=n%d"
                .formatted(
                    index,
                    operators.get(random.nextInt(operators.size())),
                    random.nextInt(6) == 0 ? "model" : "table",
                    random.nextInt(8)));
    Path nowhere = Path.of("target", "no-workspace");
    try (Engine planner =
        new Engine(fakes.catalog(), new Workspace(nowhere), Access.ANYWHERE, 1, 0)) {
      Plan plan = planner.plan(file(nodes).flow(), nowhere);
      assertThat(plan.graph().order()).hasSize(nodes.length);
      assertThat(plan.problems())
          .allSatisfy(problem -> assertThat(problem.message()).doesNotContain("fault of its own"));
    }
  }

  private List<String> messages(String... nodes) {
    return plan(nodes).problems().stream().map(Problem::message).toList();
  }
}
