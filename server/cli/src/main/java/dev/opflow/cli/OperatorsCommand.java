package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.OperatorInfo;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.TextTable;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code opflow operators}. */
@Command(
    name = "operators",
    description = "List the operators, with their ports and settings.",
    footerHeading = "%nExample:%n",
    footer = "  opflow operators --json")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class OperatorsCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(names = "--json", description = "Print every declaration as JSON.")
  private boolean json;

  @Option(names = "--markdown", description = "Print the reference page.")
  private boolean markdown;

  @Mixin WorkspaceOption workspace;

  @Override
  public void run() {
    try (Engine engine = EngineOptions.forPlanning(workspace.workspace())) {
      print(engine.catalog().all().stream().map(OperatorInfo::of).toList());
      EngineOptions.nameRefusedPlugins(engine, spec.commandLine().getErr());
    }
  }

  private void print(List<OperatorInfo> operators) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.print(Json.pretty(operators));
    } else if (markdown) {
      out.print(OperatorReference.of(operators));
    } else {
      TextTable table = new TextTable(3);
      operators.forEach(
          operator ->
              table.add(
                  List.of(operator.id(), operator.title(), OperatorReference.ports(operator))));
      table.lines().forEach(out::println);
    }
  }
}
