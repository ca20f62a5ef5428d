package dev.opflow.engine.python;

import dev.opflow.api.Port;
import dev.opflow.api.Resources;
import dev.opflow.api.Splitter;
import dev.opflow.api.Trait;
import dev.opflow.api.model.Division;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.python.PythonPipeline;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.flow.Address;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Chain;
import dev.opflow.engine.plan.Graph;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Searchable;
import dev.opflow.engine.settings.Bound;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Has one node's code written, and answers what its operator's writer asks. */
final class NodeWriter implements PythonNode {
  private final Node node;
  private final Facts facts;
  private final Writers writers;
  private final Script script;
  private final Wires wires;
  private final Ports ports;
  private final Definition definition;
  private final Graph graph;
  private final List<PythonPipeline.Stage> stages = new ArrayList<>();

  NodeWriter(Node node, Facts facts, Writers writers, Script script, Wires wires) {
    this.node = node;
    this.facts = facts;
    this.writers = writers;
    this.script = script;
    this.wires = wires;
    ports = new Ports(node.id(), facts, script, wires);
    definition = facts.definition(node.id());
    graph = facts.plan().graph();
  }

  void write() {
    script.emptyLine();
    script.comment("%s: %s".formatted(node.id(), definition.description().title()));
    try {
      callWriter();
    } catch (NotInPythonException refusal) {
      leaveOut(String.valueOf(refusal.getMessage()));
    } catch (RuntimeException | LinkageError failure) {
      leaveOut(
          facts
              .faults()
              .explain("Exporting \"%s\"".formatted(definition.id()), failure)
              .getMessage());
    }
  }

  @Override
  public String name() {
    return node.id();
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
    return graph.mainInput(node.id()).flatMap(facts::rows);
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
    return !facts.readers(new Outlet(node.id(), port)).isEmpty();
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
    script.caveat(new PythonScript.Caveat(node.id(), false, how));
  }

  @Override
  public void requires(String pythonPackage) {
    script.packages().add(pythonPackage);
  }

  @Override
  public Code variable(String thing) {
    boolean hasPeers = graph.order().stream().filter(this::givesModel).count() > 1;
    return script.variable(thing.isEmpty() || hasPeers ? node.id() + " " + thing : thing);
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
    Code name = script.variable(node.id() + " step");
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
    stages.add(new PythonPipeline.Stage(script.stageName(node.id()), estimator));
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
    String entry = chain().entry().node();
    return facts.definition(entry).operator() instanceof Splitter<Record> split
        ? split.division(settingsOf(facts.plan().flow().node(entry)))
        : Division.RANDOM;
  }

  @Override
  public boolean takesWholeNumbers(String setting) {
    return searchable().takesWholeNumbers(setting);
  }

  @Override
  public List<PythonPipeline.Stage> stagesWith(Map<String, Object> settings) {
    List<String> pipeline = new ArrayList<>(ports.learned().input().fittedNodes());
    pipeline.add(chain().learner());
    Map<Address, JsonNode> located = new LinkedHashMap<>();
    settings.forEach(
        (setting, value) -> {
          if (!pipeline.containsAll(searchable().nodesChangedBy(setting))) {
            throw new NotInPythonException(
                "\"%s\" is not in the script's pipeline, so it cannot be searched."
                    .formatted(setting));
          }
          located.put(searchable().locate(setting), Json.tree(value));
        });
    Flow changed = facts.plan().with(located).flow();
    return pipeline.stream().flatMap(id -> stagesOf(changed.node(id)).stream()).toList();
  }

  /** What a node above would put into a pipeline. Its code is thrown away. */
  private List<PythonPipeline.Stage> stagesOf(Node changed) {
    Script scratch = script.scratch();
    NodeWriter trial = new NodeWriter(changed, facts, writers, scratch, wires.scratch());
    trial.callWriter();
    scratch.caveats().stream()
        .filter(caveat -> !script.caveats().contains(caveat))
        .forEach(
            caveat ->
                differs("In some trials of \"%s\": %s".formatted(changed.id(), caveat.message())));
    return trial.stages;
  }

  private Searchable searchable() {
    return new Searchable(facts.plan().expansion(), graph, chain(), node.id());
  }

  private void callWriter() {
    PythonExports.Writer<Record> writer =
        writers
            .of(definition)
            .orElseThrow(
                () ->
                    new NotInPythonException(
                        "%s has no counterpart in the script."
                            .formatted(definition.description().title())));
    graph.inputs(node.id()).all().forEach(wires::require);
    writer.write(settingsOf(node), this);
  }

  /**
   * Nodes below keep their code, for the user to fill the hole. Until then the script stops here.
   */
  private void leaveOut(String reason) {
    script.caveat(new PythonScript.Caveat(node.id(), true, reason));
    if (isUsed(Port.TABLE.name()) && !givesModel(node.id())) {
      Code variable = script.variable(node.id() + " table");
      code("%s = not_exported(%s)", variable, node.id());
      ports.give(Frame.of(new Frame.Rows(variable, outputSchema(), List.of(), false)));
    } else if (definition.is(Trait.GATE)) {
      code("not_exported(%s)", node.id());
    }
  }

  private boolean givesModel(String id) {
    return facts.definition(id).operator().outputs().contains(Port.MODEL);
  }

  private Record settingsOf(Node stated) {
    Bound bound = facts.definition(stated.id()).form().bind(stated.settings());
    if (!bound.problems().isEmpty()) {
      throw bound.problems().getFirst();
    }
    return bound.settings().orElseThrow();
  }

  private Chain chain() {
    return Chain.wiredTo(graph, node.id()).orElseThrow();
  }
}
