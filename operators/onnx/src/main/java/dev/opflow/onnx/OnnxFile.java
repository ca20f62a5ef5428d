package dev.opflow.onnx;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Signature;
import dev.opflow.api.model.Task;
import dev.opflow.api.onnx.OnnxPredictor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A model in ONNX, which takes one {@code [N, 1]} input for each raw column. */
public final class OnnxFile {
  // The versions of ONNX 1.15, the first with tests on strings and with doubles as categories.
  private static final int IR_VERSION = 9;
  private static final int OPSET = 20;
  private static final int ML_OPSET = 4;

  private final ModelProto proto;

  private OnnxFile(ModelProto proto) {
    this.proto = proto;
  }

  /**
   * Checks a model that is not yet trained.
   *
   * @param predictors the classes that its predictor may be of, if they are known
   * @throws ProblemException naming a step or a learner that ONNX cannot express
   */
  public static void check(Signature signature, List<Class<?>> predictors) {
    if (!predictors.isEmpty()
        && predictors.stream().noneMatch(OnnxPredictor.class::isAssignableFrom)) {
      throw Refusals.ofLearner(predictors.getFirst(), signature.task());
    }
    Pipeline.check(signature.features());
  }

  /**
   * Translates a model.
   *
   * @throws ProblemException naming a step or a learner that ONNX cannot express
   */
  public static OnnxFile of(Model model) {
    Signature signature = model.signature();
    Decision decision =
        Decision.of(model.scoring(), new Pipeline(signature.features()).rows(signature.features()));
    List<GraphWriter.Output> outputs = new ArrayList<>();
    outputs.add(new GraphWriter.Output("prediction", decision.prediction(), 1));
    if (signature.task() == Task.CLASSES) {
      outputs.add(
          new GraphWriter.Output("probabilities", decision.answers(), model.classes().count()));
    }
    GraphProto graph = GraphWriter.write(signature.requiredInputs(), outputs);
    return new OnnxFile(
        ModelProto.newBuilder()
            .setIrVersion(IR_VERSION)
            .setProducerName("Opflow")
            .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("").setVersion(OPSET))
            .addOpsetImport(
                OperatorSetIdProto.newBuilder().setDomain("ai.onnx.ml").setVersion(ML_OPSET))
            .addMetadataProps(note("label", signature.label().name()))
            .addMetadataProps(
                note("classes", JsonMapper.shared().writeValueAsString(model.classes().names())))
            .setGraph(graph)
            .build());
  }

  /** The name of each input, and how to give its values. */
  public Map<String, String> inputs() {
    Map<String, String> inputs = new LinkedHashMap<>();
    proto
        .getGraph()
        .getInputList()
        .forEach(input -> inputs.put(input.getName(), input.getDocString()));
    return inputs;
  }

  /** The size of the file. */
  public int bytes() {
    return proto.getSerializedSize();
  }

  /** Writes the file. */
  public void writeTo(Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      proto.writeTo(out);
    }
  }

  private static StringStringEntryProto note(String key, String value) {
    return StringStringEntryProto.newBuilder().setKey(key).setValue(value).build();
  }
}
