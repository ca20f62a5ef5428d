package dev.opflow.cli;

import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Migration;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.flow.Overrides;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.json.PlainTree;
import dev.opflow.engine.outcome.RunReport;
import dev.opflow.engine.outcome.RunSummary;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunOutcome;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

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
  private List<String> settings = List.of();

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "Give one of the flow's parameters a value, in place of its default.")
  private List<String> parameters = List.of();

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Mixin private WorkspaceOption workspace;

  /** How it went: as JSON if that was asked for, or else for a person. */
  String output(RunOutcome outcome) {
    return json ? Json.pretty(PlainTree.of(RunReport.of(outcome))) : RunSummary.of(outcome);
  }

  void print(String output) {
    spec.commandLine().getOut().print(output);
    spec.commandLine().getOut().flush();
  }

  boolean wantsJson() {
    return json;
  }

  Workspace workspace() {
    return workspace.workspace();
  }

  /** Where the flow's relative paths start. */
  Path folder() {
    return file.toAbsolutePath().resolveSibling("");
  }

  /** The flow file that was named. */
  Path file() {
    return file;
  }

  /** The flow as its file states it, for the installed versions of its operators. */
  FlowFile stated(Engine engine) {
    return Migration.of(FlowFile.read(file), engine.catalog());
  }

  /** Plans the flow with the parameters and settings of this call. */
  Plan plan(Engine engine, Optional<ClusterLink> cluster) {
    FlowFile stated = stated(engine);
    return engine.plan(overrides(stated.flow()).applyTo(stated).flow(), folder(), cluster);
  }

  /**
   * The parameters and settings of this call, for the flow that the file holds.
   *
   * @throws InvalidFlowException if one lacks a value, or names no parameter of that flow
   */
  Overrides overrides(Flow flow) {
    Map<String, JsonNode> set = new LinkedHashMap<>();
    byName(settings, "--set takes NODE.SETTING=VALUE")
        .forEach((address, text) -> set.put(address, Json.valueOrText(text)));
    Map<String, JsonNode> values = new LinkedHashMap<>();
    byName(parameters, "--param takes NAME=VALUE")
        .forEach((name, text) -> values.put(name, flow.parameter(name).read(text)));
    return new Overrides(set, values);
  }

  private static Map<String, String> byName(List<String> assignments, String usage) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String assignment : assignments) {
      String[] sides = assignment.split("=", 2);
      if (sides.length < 2) {
        throw new InvalidFlowException("%s, and \"%s\" has no value.".formatted(usage, assignment));
      }
      values.put(sides[0], sides[1]);
    }
    return values;
  }
}
