package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.outcome.RunSummary;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code opflow run}. */
@Command(
    name = "run",
    description = "Run a saved flow. Only the nodes whose settings or inputs changed run again.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  opflow run flows/iris.flow.json",
      "  opflow run flows/iris.flow.json --set learn.hidden=[16] --json"
    })
final class RunCommand extends FlowCommand {
  @Mixin private final EngineOptions engineOptions = new EngineOptions();

  @Override
  Engine engine(Workspace chosen) {
    return engineOptions.start(chosen, Access.ANYWHERE);
  }

  @Override
  RunOutcome carryOut(Engine engine, Plan plan) {
    // The launcher knows whether standard error is a terminal; Java can only tell of standard
    // output.
    if (!Boolean.getBoolean("opflow.terminal")) {
      return run(engine, plan, RunListener.NONE);
    }
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr(), plan.nodes().size())) {
      return run(engine, plan, bar);
    }
  }

  @Override
  void describe(RunOutcome outcome, PrintWriter out) {
    new RunSummary(out).print(outcome);
  }

  private static RunOutcome run(Engine engine, Plan plan, RunListener listener) {
    Run run = engine.start(plan, plan.nodes().keySet(), listener);
    try (OnInterrupt _ =
        new OnInterrupt(
            () -> {
              run.cancel();
              run.outcome().join();
              engine.close();
            })) {
      return run.outcome().join();
    }
  }
}
