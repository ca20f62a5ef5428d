package dev.opflow.web.serving;

import dev.opflow.api.model.Assessment;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Provenance;
import dev.opflow.api.table.ColumnType;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.models.ModelHeader.RawColumn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The list, a model's status and its metadata, with the keys that clients of both protocols read.
 */
final class ModelPages {
  private ModelPages() {}

  static Object list(List<Servable> all) {
    return Map.of("models", all.stream().map(Servable::name).toList());
  }

  /** KServe reads the first two keys, and TensorFlow Serving's clients the last. */
  static ObjectNode status(Servable servable) {
    boolean isReady = servable.version().isPresent();
    ObjectNode page =
        Json.MAPPER.createObjectNode().put("name", servable.name()).put("ready", isReady);
    servable.version().ifPresent(version -> page.put("fingerprint", version.fingerprint()));
    page.putArray("model_version_status")
        .addObject()
        .put("version", String.valueOf(servable.version().map(Version::number).orElse(0)))
        .put("state", isReady ? "AVAILABLE" : "END")
        .putObject("status")
        .put("error_code", servable.problem().isEmpty() ? "OK" : "UNKNOWN")
        .put("error_message", servable.problem().orElse(""));
    return page;
  }

  static ObjectNode metadata(String name, Version version) {
    ObjectNode page = Json.MAPPER.createObjectNode();
    page.putObject("model_spec")
        .put("name", name)
        .put("signature_name", "")
        .put("version", String.valueOf(version.number()));
    ObjectNode metadata = page.putObject("metadata");
    describeSignature(
        version.model(),
        metadata
            .putObject("signature_def")
            .putObject("signature_def")
            .putObject("serving_default"));
    metadata.set("opflow", Json.tree(Facts.of(version)));
    return page;
  }

  private static void describeSignature(Model model, ObjectNode signature) {
    ObjectNode inputs = signature.putObject("inputs");
    model.requiredColumns().forEach(input -> addTensor(inputs, input.name(), input.type(), -1));
    ObjectNode outputs = signature.putObject("outputs");
    int classes = model.classes().count();
    if (classes == 0) {
      addTensor(outputs, PredictionWriter.PREDICTION, ColumnType.NUMBER, -1);
    } else {
      addTensor(outputs, PredictionWriter.PREDICTION, model.classes().type(), -1);
      addTensor(outputs, PredictionWriter.CONFIDENCE, ColumnType.NUMBER, -1);
      addTensor(outputs, PredictionWriter.PROBABILITIES, ColumnType.NUMBER, -1, classes);
    }
    signature.put("method_name", "tensorflow/serving/predict");
  }

  /** A size of -1 stands for any number of rows. */
  private static void addTensor(ObjectNode tensors, String name, ColumnType type, int... sizes) {
    String dtype =
        switch (type) {
          case INTEGER -> "DT_INT64";
          case NUMBER -> "DT_DOUBLE";
          case BOOLEAN -> "DT_BOOL";
          case TEXT, DATE, TIMESTAMP -> "DT_STRING";
        };
    ObjectNode shape =
        tensors.putObject(name).put("name", name).put("dtype", dtype).putObject("tensor_shape");
    ArrayNode dimensions = shape.put("unknown_rank", false).putArray("dim");
    for (int size : sizes) {
      dimensions.addObject().put("size", String.valueOf(size)).put("name", "");
    }
  }

  /** What TensorFlow's form has no place for. */
  private record Facts(
      String fingerprint,
      String label,
      List<String> classes,
      List<RawColumn> inputs,
      List<Assessment.Scores> scores,
      Optional<String> flow,
      Optional<String> saved,
      int maxInstances,
      int maxBytes) {
    static Facts of(Version version) {
      Model model = version.model();
      return new Facts(
          version.fingerprint(),
          model.signature().label().name(),
          model.classes().names(),
          version.fields().stream()
              .map(field -> new RawColumn(field.name(), field.type()))
              .toList(),
          model.assessment().map(Assessment::scores).orElse(List.of()),
          model.provenance().map(Provenance::flow),
          model.provenance().map(Provenance::time),
          version.predictions().maxInstances(),
          Predictions.MAX_BODY_BYTES);
    }
  }
}
