package dev.opflow.engine.python;

import dev.opflow.api.Port;
import dev.opflow.api.Resources;
import dev.opflow.api.model.Division;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.python.PythonPipeline;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Answers what the writer of one node's operator asks, and takes the code that it gives. */
final class ScriptNode implements PythonNode {
  private final String node;
  private final Facts facts;
  private final Script script;
  private final Ports ports;
  private final Retraining retraining;
  private final List<PythonPipeline.Stage> stages = new ArrayList<>();

  ScriptNode(String node, Facts facts, Script script, Ports ports, Retraining retraining) {
    this.node = node;
    this.facts = facts;
    this.script = script;
    this.ports = ports;
    this.retraining = retraining;
  }

  /** What the writer has put into a pipeline. */
  List<PythonPipeline.Stage> stages() {
    return List.copyOf(stages);
  }

  @Override
  public String name() {
    return node;
  }

  @Override
  public List<Schema> schemas(Port.OfTable port) {
    return ports.inputs(port).stream().map(facts::schema).toList();
  }

  @Override
  public Schema outputSchema() {
    return ports.outputSchema();
  }

  @Override
  public Optional<Table> rows() {
    return facts.plan().graph().mainInput(node).flatMap(facts::rows);
  }

  @Override
  public Optional<Table> outputRows() {
    return facts.rows(ports.outlet(Port.TABLE));
  }

  @Override
  public boolean columnsMayDiffer() {
    return ports.input().columnsMayDiffer();
  }

  @Override
  public boolean isInPipeline() {
    return !ports.input().pending().isEmpty();
  }

  @Override
  public boolean isUsed(String port) {
    return ports.isUsed(port);
  }

  @Override
  public long seed() {
    return facts.plan().flow().seed();
  }

  @Override
  public Resources resources() {
    return facts.resources();
  }

  @Override
  public void code(String template, Object... values) {
    script.code(Code.of(template, values));
  }

  @Override
  public void comment(String text) {
    script.comment(text);
  }

  @Override
  public void differs(String how) {
    script.caveat(new PythonScript.Caveat(node, false, how));
  }

  @Override
  public void requires(String pythonPackage) {
    script.packages().add(pythonPackage);
  }

  @Override
  public Code variable(String thing) {
    boolean hasPeers = facts.plan().graph().order().stream().filter(facts::givesModel).count() > 1;
    return script.variable(thing.isEmpty() || hasPeers ? node + " " + thing : thing);
  }

  @Override
  public List<Code> tables(Port.OfTable port) {
    return ports.variables(port);
  }

  @Override
  public Code output() {
    return ports.give(ports.freeVariable());
  }

  @Override
  public Code output(String name) {
    return ports.give(script.variable(name));
  }

  @Override
  public void passOn() {
    ports.passOn();
  }

  @Override
  public void function(List<Code> statements) {
    Code name = script.variable(node + " step");
    code("def %s(table):", name);
    Stream.of(
            List.of(Code.of("table = table.copy()")), statements, List.of(Code.of("return table")))
        .flatMap(List::stream)
        .forEach(statement -> code(LineBreaks.INDENT + "%s", statement));
    script.emptyLine();
    ports.giveStep(stage(Call.of("FunctionTransformer", name)), Frame.Kind.FUNCTION);
  }

  @Override
  public void fitted(Call transformer) {
    ports.giveStep(stage(transformer), Frame.Kind.FITTED);
  }

  @Override
  public void fittedToLabel(Call transformer) {
    ports.giveStep(stage(transformer), Frame.Kind.FITTED_TO_LABEL);
  }

  @Override
  public void wrapLearner(UnaryOperator<Call> wrapper) {
    Frame input = ports.input();
    script.comment("The learner below does this to the rows that it fits on.");
    ports.give(input.withWrapper(estimator -> input.wrapper().apply(wrapper.apply(estimator))));
  }

  @Override
  public PythonPipeline pipeline() {
    Frame input = ports.input();
    return new PythonPipeline(
        input.rows().variable(),
        input.rows().schema(),
        input.rows().columnsMayDiffer(),
        input.pending().stream().map(Frame.Link::stage).toList(),
        input.wrapper());
  }

  @Override
  public PythonPipeline.Stage stage(Call estimator) {
    stages.add(new PythonPipeline.Stage(script.stageName(node), estimator));
    return stages.getLast();
  }

  @Override
  public PythonPipeline.Stage encoder(Call transformer) {
    stages.add(new PythonPipeline.Stage("inputs", transformer));
    return stages.getLast();
  }

  @Override
  public PythonModel model() {
    return ports.learned().model();
  }

  @Override
  public void output(PythonModel model) {
    ports.give(model);
    if (isUsed(Port.TABLE.name())) {
      ports.givePredictions(model, variable("scored"));
    }
  }

  @Override
  public Code rowsForModel(Port.OfTable port) {
    return ports.rowsForModel(port);
  }

  @Override
  public Division division() {
    return retraining.division();
  }

  @Override
  public boolean takesWholeNumbers(String setting) {
    return retraining.takesWholeNumbers(setting);
  }

  @Override
  public List<PythonPipeline.Stage> stagesWith(Map<String, Object> settings) {
    return retraining.stagesWith(settings, ports.learned().input());
  }
}
