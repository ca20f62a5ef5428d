package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.RunReport;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunOutcome;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What the commands that take a flow file share: reading it, and reporting on it. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class FlowCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FLOW", description = "A .flow.json file.")
  private Path file;

  @Option(
      names = "--set",
      paramLabel = "NODE.SETTING=VALUE",
      description = "Change a setting for this call. The value is JSON, or else text.")
  private List<String> overrides = List.of();

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Mixin private WorkspaceOption workspace;

  /** The engine to plan and run with. */
  abstract Engine engine(Workspace chosen);

  /** Does the command's work on a flow without problems. */
  abstract RunOutcome carryOut(Engine engine, Plan plan);

  /** Tells a person how it went. */
  abstract void describe(RunOutcome outcome, PrintWriter out);

  @Override
  public Integer call() {
    try (Engine engine = engine(workspace.workspace())) {
      EngineOptions.nameRefusedPlugins(engine, spec.commandLine().getErr());
      RunOutcome outcome = outcome(engine);
      PrintWriter out = spec.commandLine().getOut();
      if (json) {
        out.print(Json.pretty(RunReport.of(outcome)));
      } else {
        describe(outcome, out);
      }
      out.flush();
      return ExitStatus.of(outcome.status());
    }
  }

  private RunOutcome outcome(Engine engine) {
    try {
      Plan plan =
          engine.plan(
              withOverrides(FlowFile.read(file).flow()), file.toAbsolutePath().resolveSibling(""));
      return plan.problems().isEmpty()
          ? carryOut(engine, plan)
          : RunOutcome.invalid(plan.problems());
    } catch (InvalidFlowException invalid) {
      return RunOutcome.invalid(invalid.problems());
    }
  }

  private Flow withOverrides(Flow stated) {
    Flow flow = stated;
    for (String override : overrides) {
      String[] sides = override.split("=", 2);
      if (sides.length < 2) {
        throw new InvalidFlowException(
            "--set takes NODE.SETTING=VALUE, and \"%s\" has no value.".formatted(override));
      }
      flow = flow.withSetting(sides[0], Json.valueOrText(sides[1]));
    }
    return flow;
  }
}
