package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.outcome.RunSummary;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunOutcome;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/** {@code opflow check}. */
@Command(
    name = "check",
    description = "List every problem of a flow, without running it.",
    footerHeading = "%nExample:%n",
    footer = "  opflow check flows/wine.flow.json")
final class CheckCommand extends FlowCommand {
  @Override
  Engine engine(Workspace chosen) {
    return EngineOptions.forPlanning(chosen);
  }

  @Override
  RunOutcome carryOut(Engine engine, Plan plan) {
    return new RunOutcome(RunOutcome.Status.DONE, List.of(), Map.of());
  }

  @Override
  void describe(RunOutcome outcome, PrintWriter out) {
    if (outcome.problems().isEmpty()) {
      out.println("The flow has no problems.");
    } else {
      new RunSummary(out).print(outcome);
    }
  }
}
