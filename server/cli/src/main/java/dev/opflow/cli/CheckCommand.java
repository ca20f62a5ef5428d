package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.json.PlainTree;
import dev.opflow.engine.outcome.RunReport;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunOutcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.node.ObjectNode;

/** {@code opflow check}. */
@Command(
    name = "check",
    description = "List every problem of a flow, without running it.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  opflow check flows/wine.flow.json",
      "  opflow check flows/wine.flow.json --spark spark://host:7077"
    })
final class CheckCommand extends FlowCommand {
  @Mixin private final SparkOptions spark = new SparkOptions();

  @Override
  public Integer call() {
    Optional<ClusterLink> cluster = spark.link(workspace(), spec.commandLine());
    try (Engine engine = EngineOptions.forPlanning(workspace())) {
      EngineOptions.nameRefusedPlugins(engine, spec.commandLine().getErr());
      return tell(plan(engine, cluster));
    } catch (InvalidFlowException invalid) {
      print(output(RunOutcome.invalid(invalid.problems())));
      return ExitStatus.INVALID;
    }
  }

  private int tell(Plan plan) {
    RunOutcome outcome =
        plan.problems().isEmpty()
            ? new RunOutcome(RunOutcome.Status.DONE, List.of(), Map.of())
            : RunOutcome.invalid(plan.problems());
    if (wantsJson()) {
      ObjectNode report = PlainTree.of(RunReport.of(outcome)).asObject();
      plan.cluster().ifPresent(_ -> report.set("onOneMachine", Json.tree(plan.driverNodes())));
      print(Json.pretty(report));
    } else {
      DriverNodes.of(plan).ifPresent(line -> print(line + System.lineSeparator()));
      print(
          plan.problems().isEmpty() ? "The flow has no problems.%n".formatted() : output(outcome));
    }
    return ExitStatus.of(outcome.status());
  }
}
