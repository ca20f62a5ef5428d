package dev.opflow.onnx;

import static java.util.Objects.requireNonNull;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Names tensors, and lists them so that each comes after those that it is computed from. */
final class GraphWriter {
  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("model");
  private final Protos protos = new Protos();
  private final Set<String> taken = new HashSet<>();
  private final Map<String, String> inputNames = new HashMap<>();
  private final IdentityHashMap<Tensor, String> names = new IdentityHashMap<>();

  /** A result of the graph, with that many columns. */
  record Output(String name, Tensor tensor, int width) {}

  private GraphWriter() {}

  static GraphProto write(List<Column> inputs, List<Output> outputs) {
    GraphWriter writer = new GraphWriter();
    outputs.forEach(output -> writer.taken.add(output.name()));
    writer.addInputs(inputs);
    outputs.forEach(writer::addOutput);
    return writer.graph.build();
  }

  /** ONNX has one set of names, so a column that is called like an output gets a suffix. */
  private void addInputs(List<Column> columns) {
    Schema schema = Schema.of(columns);
    for (Column column : columns) {
      String name = taken.contains(column.name()) ? schema.freshName(column.name()) : column.name();
      inputNames.put(column.name(), name);
      graph.addInput(describe(name, Element.of(column.type()), 1).setDocString(meaning(column)));
    }
    taken.addAll(inputNames.values());
  }

  private void addOutput(Output output) {
    addWithInputs(output.tensor());
    graph.addNode(
        NodeProto.newBuilder()
            .setOpType("Identity")
            .addInput(names.get(output.tensor()))
            .addOutput(output.name()));
    graph.addOutput(describe(output.name(), output.tensor().element(), output.width()));
  }

  /** Without recursion, since a long list of rules makes a deep graph. */
  private void addWithInputs(Tensor last) {
    Deque<Tensor> open = new ArrayDeque<>(List.of(last));
    while (!open.isEmpty()) {
      Tensor tensor = open.getFirst();
      List<Tensor> waiting =
          tensor.source() instanceof Tensor.Operation operation
              ? operation.inputs().stream().filter(input -> !names.containsKey(input)).toList()
              : List.of();
      if (waiting.isEmpty()) {
        names.computeIfAbsent(open.removeFirst(), this::add);
      }
      waiting.reversed().forEach(open::addFirst);
    }
  }

  private String add(Tensor tensor) {
    return switch (tensor.source()) {
      case Tensor.Input(String column) -> requireNonNull(inputNames.get(column));
      case Tensor.Constant _ -> {
        String name = nameFor("constant");
        graph.addInitializer(protos.tensor(tensor).setName(name));
        yield name;
      }
      case Tensor.Operation operation -> addNode(operation);
    };
  }

  private String addNode(Tensor.Operation operation) {
    int dot = operation.operator().lastIndexOf('.');
    String type = operation.operator().substring(dot + 1);
    String name = nameFor(type);
    NodeProto.Builder node =
        NodeProto.newBuilder()
            .setName(name)
            .setDomain(operation.operator().substring(0, Math.max(0, dot)))
            .setOpType(type)
            .addOutput(name);
    operation.inputs().forEach(input -> node.addInput(names.get(input)));
    new TreeMap<>(operation.attributes())
        .forEach((key, value) -> node.addAttribute(protos.attribute(value).setName(key)));
    graph.addNode(node);
    return name;
  }

  private String nameFor(String kind) {
    String name = Schema.freshName(kind + "_" + names.size(), taken::contains);
    taken.add(name);
    return name;
  }

  private static ValueInfoProto.Builder describe(String name, Element element, int width) {
    TensorShapeProto.Builder shape =
        TensorShapeProto.newBuilder()
            .addDim(TensorShapeProto.Dimension.newBuilder().setDimParam("N"))
            .addDim(TensorShapeProto.Dimension.newBuilder().setDimValue(width));
    TypeProto.Tensor.Builder type =
        TypeProto.Tensor.newBuilder().setElemType(Protos.codeOf(element)).setShape(shape);
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(TypeProto.newBuilder().setTensorType(type));
  }

  private static String meaning(Column column) {
    return switch (column.type()) {
      case TEXT -> "Text; empty if missing";
      case INTEGER, NUMBER -> "A number; NaN if missing";
      case BOOLEAN -> "1 for true and 0 for false; NaN if missing";
      case DATE -> "Days since 1970-01-01; NaN if missing";
      case TIMESTAMP -> "Microseconds since 1970-01-01 00:00, in no time zone; NaN if missing";
    };
  }
}
