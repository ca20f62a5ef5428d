package dev.opflow.engine.python;

import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonPipeline;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.settings.Bound;
import java.util.List;

/** Has each node's code written into a script by its operator's writer, or says why it has none. */
record NodeWriter(Facts facts, Writers writers, Script script, Wires wires) {
  void write(Node node) {
    Definition definition = facts.definition(node.id());
    script.emptyLine();
    script.comment("%s: %s".formatted(node.id(), definition.description().title()));
    try {
      var _ = callWriter(node);
    } catch (NotInPythonException refusal) {
      leaveOut(node.id(), String.valueOf(refusal.getMessage()));
    } catch (RuntimeException | LinkageError failure) {
      String culprit = "Exporting \"%s\"".formatted(definition.id());
      leaveOut(node.id(), facts.faults().explain(culprit, failure).getMessage());
    }
  }

  /** What a node would put into a pipeline in a trial of the searcher. Its code is thrown away. */
  List<PythonPipeline.Stage> tryOut(Node changed, String searcher) {
    NodeWriter trial = new NodeWriter(facts, writers, script.scratch(), wires.scratch());
    List<PythonPipeline.Stage> stages = trial.callWriter(changed);
    for (PythonScript.Caveat caveat : trial.script().caveats()) {
      if (!script.caveats().contains(caveat)) {
        String how = "In some trials of \"%s\": %s".formatted(changed.id(), caveat.message());
        script.caveat(new PythonScript.Caveat(searcher, false, how));
      }
    }
    return stages;
  }

  private List<PythonPipeline.Stage> callWriter(Node node) {
    Definition definition = facts.definition(node.id());
    PythonExports.Writer<Record> writer =
        writers
            .of(definition)
            .orElseThrow(
                () ->
                    new NotInPythonException(
                        "%s has no counterpart in the script."
                            .formatted(definition.description().title())));
    facts.plan().graph().inputs(node.id()).all().forEach(wires::require);
    ScriptNode written =
        new ScriptNode(
            node.id(), facts, script, portsOf(node.id()), new Retraining(node.id(), this));
    writer.write(settingsOf(node), written);
    return written.stages();
  }

  /**
   * Nodes below keep their code, for the user to fill the hole. Until then the script stops here.
   */
  private void leaveOut(String node, String reason) {
    script.caveat(new PythonScript.Caveat(node, true, reason));
    Ports ports = portsOf(node);
    if (ports.isUsed(Port.TABLE.name()) && !facts.givesModel(node)) {
      Code variable = script.variable(node + " table");
      script.code(Code.of("%s = not_exported(%s)", variable, node));
      ports.give(Frame.of(new Frame.Rows(variable, ports.outputSchema(), List.of(), false)));
    } else if (facts.definition(node).is(Trait.GATE)) {
      script.code(Code.of("not_exported(%s)", node));
    }
  }

  private Ports portsOf(String node) {
    return new Ports(node, facts, script, wires);
  }

  private Record settingsOf(Node node) {
    Bound bound = facts.definition(node.id()).form().bind(node.settings());
    if (!bound.problems().isEmpty()) {
      throw bound.problems().getFirst();
    }
    return bound.settings().orElseThrow();
  }
}
