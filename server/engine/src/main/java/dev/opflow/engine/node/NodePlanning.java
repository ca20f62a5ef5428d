package dev.opflow.engine.node;

import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Signature;
import dev.opflow.api.table.Schema;
import dev.opflow.engine.catalog.ContextLoader;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.settings.Bound;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks a node's settings against its inputs, and then lets its operator plan. */
public final class NodePlanning extends Remarks implements Planning {
  private final Inputs<Shape> inputs;
  private final Resources resources;
  private final List<Class<?>> ownPredictors;
  private final Map<String, Shape> outputs;
  private final List<ProblemException> problems = new ArrayList<>();
  private final Map<String, JsonNode> inferred = new LinkedHashMap<>();

  private NodePlanning(Definition definition, Inputs<Shape> inputs, Resources resources) {
    this.inputs = inputs;
    this.resources = resources;
    this.ownPredictors =
        definition.storedTypes().stream().filter(Predictor.class::isAssignableFrom).toList();
    this.outputs = Forecast.unknownOutputs(definition);
  }

  /**
   * Plans a node. Where a wrong setting has a default or an obvious correction, the outputs are
   * planned with that, so that the nodes downstream can report their own problems at the same time.
   */
  public static Forecast forecast(
      Definition definition,
      ObjectNode stated,
      Inputs<Shape> inputs,
      Resources resources,
      FaultLog faults) {
    String culprit = "The operator \"%s\"".formatted(definition.id());
    Bound bound = definition.form().bind(stated);
    ColumnCheck columns = new ColumnCheck(definition, stated, inputs, bound.mentions());
    List<ProblemException> found =
        Stream.concat(bound.problems().stream(), columns.problems().stream())
            .map(
                problem ->
                    problem.getCause() == null
                        ? problem
                        : faults.explain(culprit, problem.getCause()))
            .toList();
    Optional<Record> settings =
        columns.problems().isEmpty()
            ? bound.settings()
            : columns
                .corrected()
                .flatMap(corrected -> definition.form().bind(corrected).settings());
    boolean inputUnknown =
        inputs.all().stream()
            .flatMap(shape -> shape.columns().stream())
            .anyMatch(Schema::isUnknown);
    if (settings.isEmpty() || inputUnknown || columns.awaitsRun()) {
      return Forecast.unknown(definition, found);
    }

    NodePlanning planning = new NodePlanning(definition, inputs, resources);
    try (ContextLoader _ = definition.enter()) {
      definition.operator().plan(settings.get(), planning);
    } catch (Throwable failure) {
      planning.problem(faults.explain(culprit, failure));
    }
    // What the operator says of settings that the user never chose would only confuse.
    List<ProblemException> problems = found.isEmpty() ? List.copyOf(planning.problems) : found;
    return new Forecast(
        planning.outputs, problems, planning.notices(), planning.views(), planning.inferred);
  }

  @Override
  public List<Schema> inputs(Port.OfTable port) {
    return inputs.at(port).stream().map(shape -> ((Shape.OfTable) shape).schema()).toList();
  }

  @Override
  public List<Optional<Signature>> inputs(Port.OfModel port) {
    return inputs.at(port).stream().map(shape -> ((Shape.OfModel) shape).signature()).toList();
  }

  @Override
  public void output(Port.OfTable port, Schema schema) {
    outputs.put(port.name(), new Shape.OfTable(schema));
  }

  @Override
  public void output(Port.OfModel port, Signature signature) {
    // An operator that makes no predictor, such as Tune, gives one of the kind that it got.
    List<Class<?>> predictors = ownPredictors.isEmpty() ? predictors(Port.MODEL) : ownPredictors;
    outputs.put(port.name(), new Shape.OfModel(Optional.of(signature), predictors));
  }

  @Override
  public List<Class<?>> predictors(Port.OfModel port) {
    return inputs.at(port).stream()
        .flatMap(
            shape ->
                shape instanceof Shape.OfModel model ? model.predictors().stream() : Stream.empty())
        .toList();
  }

  @Override
  public void problem(ProblemException problem) {
    problems.add(problem);
  }

  @Override
  public void inferred(String setting, Object value) {
    inferred.put(setting, Json.tree(value));
  }

  @Override
  public Resources resources() {
    return resources;
  }
}
