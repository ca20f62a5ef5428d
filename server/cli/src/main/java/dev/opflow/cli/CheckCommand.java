package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Migration;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.run.RunOutcome;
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
  public Integer call() {
    try (Engine engine = EngineOptions.forPlanning(workspace())) {
      EngineOptions.nameRefusedPlugins(engine, spec.commandLine().getErr());
      List<Problem> problems = problems(engine);
      RunOutcome outcome =
          problems.isEmpty()
              ? new RunOutcome(RunOutcome.Status.DONE, problems, Map.of())
              : RunOutcome.invalid(problems);
      print(
          problems.isEmpty() && !wantsJson()
              ? "The flow has no problems.%n".formatted()
              : output(outcome));
      return ExitStatus.of(outcome.status());
    }
  }

  private List<Problem> problems(Engine engine) {
    try {
      FlowFile stated = Migration.of(FlowFile.read(file()), engine.catalog());
      return engine.plan(overrides(stated.flow()).applyTo(stated).flow(), folder()).problems();
    } catch (InvalidFlowException invalid) {
      return invalid.problems();
    }
  }
}
