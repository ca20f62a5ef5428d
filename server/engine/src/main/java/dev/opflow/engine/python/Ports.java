package dev.opflow.engine.python;

import dev.opflow.api.Category;
import dev.opflow.api.Port;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.python.PythonPipeline;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.plan.Graph;
import dev.opflow.engine.plan.Outlet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One node's ends of the {@link Wires}: the variables that it reads, and those that it gives. */
final class Ports {
  private final String node;
  private final Facts facts;
  private final Script script;
  private final Wires wires;
  private final Graph graph;

  Ports(String node, Facts facts, Script script, Wires wires) {
    this.node = node;
    this.facts = facts;
    this.script = script;
    this.wires = wires;
    graph = facts.plan().graph();
  }

  List<Outlet> inputs(Port port) {
    return graph.inputs(node).at(port);
  }

  Outlet outlet(Port port) {
    return new Outlet(node, port.name());
  }

  boolean isUsed(String output) {
    return !facts.readers(new Outlet(node, output)).isEmpty();
  }

  Schema outputSchema() {
    return facts.schema(outlet(Port.TABLE));
  }

  Frame input() {
    return wires.table(graph.mainInput(node).orElseThrow());
  }

  Wires.Learned learned() {
    return wires.model(inputs(Port.MODEL).getFirst());
  }

  /** The variable of each table on an input, after its pending steps. */
  List<Code> variables(Port.OfTable port) {
    return inputs(port).stream().map(wire -> finish(wires.table(wire)).variable()).toList();
  }

  /** The rows on an input, brought to where the pipeline of the model starts. */
  Code rowsForModel(Port.OfTable port) {
    Frame fresh = wires.table(inputs(port).getFirst());
    Frame learned = learned().input();
    boolean pipelineDoesTheRest =
        learned.pendingDerivations().containsAll(fresh.pendingDerivations());
    return Repetition.of(learned, pipelineDoesTheRest ? fresh.rows() : finish(fresh));
  }

  /** The input's variable if nothing else needs it, and otherwise a new one. */
  Code freeVariable() {
    return graph
        .mainInput(node)
        .map(wires::table)
        .filter(wires::mayOverwrite)
        .map(frame -> frame.rows().variable())
        .orElseGet(() -> script.variable(node + " table"));
  }

  /** The node's table is in this variable, and has been through all that its input has. */
  Code give(Code variable) {
    Optional<Frame> input = graph.mainInput(node).map(wires::table);
    Optional<Frame.Rows> before = input.map(this::finish);
    Frame.Rows rows =
        new Frame.Rows(
            variable,
            outputSchema(),
            before.map(Frame.Rows::history).orElse(List.of()),
            before.filter(Frame.Rows::columnsMayDiffer).isPresent());
    give(input.map(frame -> frame.withRows(rows)).orElse(Frame.of(rows)));
    return variable;
  }

  void give(Frame frame) {
    Outlet outlet = outlet(Port.TABLE);
    wires.put(
        outlet,
        facts.isResampled(outlet) ? frame : frame.withWrapper(UnaryOperator.identity()),
        facts.readers(outlet).size());
  }

  void give(PythonModel model) {
    wires.put(outlet(Port.MODEL), new Wires.Learned(model, learnerInput()));
  }

  /** Gives the input's cells. Its steps go on waiting if the features stay the same. */
  void passOn() {
    Frame input = input();
    if (!input.pending().isEmpty() && inputSchema().features().equals(outputSchema().features())) {
      give(input);
    } else {
      Frame.Rows rows = finish(input);
      give(input.withRows(outputIn(rows.variable(), rows)));
    }
  }

  /** Gives the learner's rows with the model's predictions, in a new variable. */
  void givePredictions(PythonModel model, Code scored) {
    Frame input = learnerInput();
    // Scores need the label and the part alone, which no pipeline changes.
    boolean isOnlyScored = facts.readers(outlet(Port.TABLE)).stream().allMatch(this::onlyScores);
    Frame.Rows rows = isOnlyScored ? input.rows() : finish(input);
    script.code(
        Code.of(
            "%s = with_predictions(%s, %s, %s[%s])",
            scored, rows.variable(), model.variable(), input.rows().variable(), model.features()));
    give(Frame.of(outputIn(scored, rows)));
  }

  /** Gives the input after a step, which is left to a learner's pipeline where it can be. */
  void giveStep(PythonPipeline.Stage stage, Frame.Kind kind) {
    Frame input = input();
    Frame.Link link = new Frame.Link(node, stage, kind, inputSchema(), outputSchema());
    boolean awaitsLearner =
        kind != Frame.Kind.FUNCTION || !input.pending().isEmpty() || isReadyToLearn(inputSchema());
    if (awaitsLearner && link.fitsPipeline()) {
      script.comment("The step \"%s\" is applied below.".formatted(stage.name()));
      give(input.then(link));
    } else {
      give(input.withRows(Wires.apply(link, finish(input), freeVariable(), script)));
    }
  }

  /** A pipeline is likely after the split and the roles, and before any prediction. */
  private static boolean isReadyToLearn(Schema schema) {
    return schema.find(Role.LABEL).isPresent()
        && schema.find(Role.PART).isPresent()
        && schema.columns().stream().noneMatch(column -> column.role().isPrediction());
  }

  private boolean onlyScores(String id) {
    Definition reader = facts.definition(id);
    return reader.description().category() == Category.EVALUATE
        && !reader.operator().inputs().contains(Port.MODEL);
  }

  private Frame learnerInput() {
    return inputs(Port.MODEL).isEmpty() ? input() : learned().input();
  }

  private Schema inputSchema() {
    return facts.schema(inputs(Port.TABLE).getFirst());
  }

  private Frame.Rows finish(Frame frame) {
    return wires.finish(frame, script);
  }

  private Frame.Rows outputIn(Code variable, Frame.Rows source) {
    return new Frame.Rows(variable, outputSchema(), source.history(), source.columnsMayDiffer());
  }
}
