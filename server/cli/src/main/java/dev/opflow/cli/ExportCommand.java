package dev.opflow.cli;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.engine.Engine;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.TextTable;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.python.PythonExport;
import dev.opflow.engine.python.PythonScript;
import dev.opflow.engine.run.RunOutcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code opflow export}. */
@Command(
    name = "export",
    description = {
      "Write a flow as a script for pandas and scikit-learn, and name all that differs in it.",
      "To export a model as ONNX, give Save model a path that ends in .onnx."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  opflow export flows/wine.flow.json --python wine.py",
      "  opflow export flows/iris.flow.json --python iris.py --set learn.hidden=[16]"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExportCommand extends FlowCommand {
  @Option(
      names = "--python",
      required = true,
      paramLabel = "OUT.py",
      description = "The script to write.")
  private Path target;

  @Mixin private final EngineOptions engineOptions = new EngineOptions();

  private record Report(
      String status, List<Problem> problems, String path, List<PythonScript.Caveat> caveats) {}

  @Override
  public Integer call() {
    try (Engine engine = engineOptions.start(workspace(), Access.ANYWHERE)) {
      EngineOptions.nameRefusedPlugins(engine, spec.commandLine().getErr());
      if (!target.toString().endsWith(".py")) {
        throw new InvalidFlowException(
            "\"%s\" is not the name of a script. End it in .py.".formatted(target));
      }
      return export(engine, plan(engine, Optional.empty()));
    } catch (InvalidFlowException invalid) {
      return giveUp(RunOutcome.invalid(invalid.problems()));
    } catch (ProblemException problem) {
      return giveUp(
          new RunOutcome(
              RunOutcome.Status.FAILED, List.of(Problem.ofFlow(problem.getMessage())), Map.of()));
    }
  }

  private int export(Engine engine, Plan plan) {
    RunOutcome ran = PythonExport.prepare(engine, plan, _ -> {});
    if (ran.status() != RunOutcome.Status.DONE) {
      return giveUp(ran);
    }
    Path place = target.toAbsolutePath().resolveSibling("");
    PythonScript script = PythonExport.write(engine, plan, ran, Optional.of(place));
    try (FlowResources resources = engine.resources(Path.of(""))) {
      resources.write(
          new OutputFile(target.toString()), file -> Files.writeString(file, script.text()));
    }
    print(
        wantsJson()
            ? Json.pretty(new Report("done", List.of(), target.toString(), script.caveats()))
            : summary(script));
    return ExitStatus.DONE;
  }

  private String summary(PythonScript script) {
    List<String> lines = new ArrayList<>(List.of("Wrote %s.".formatted(target)));
    if (!script.caveats().isEmpty()) {
      lines.add("Where it is not the same as the flow:");
      script.caveats().forEach(caveat -> lines.add("  " + caveat));
    }
    return lines.stream()
        .map(line -> TextTable.printable(line) + System.lineSeparator())
        .collect(Collectors.joining());
  }

  private int giveUp(RunOutcome outcome) {
    print(output(outcome));
    return ExitStatus.of(outcome.status());
  }
}
