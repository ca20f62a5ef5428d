package dev.opflow.web.serving;

import dev.opflow.api.model.Model;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.engine.json.Json;
import java.io.ByteArrayOutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonGenerator;

/** Writes {@code {"predictions": [...]}} for one model. Many threads may use it at once. */
final class PredictionWriter {
  static final String PREDICTION = "prediction";
  static final String CONFIDENCE = "confidence";
  static final String PROBABILITIES = "probabilities";

  private final Model model;
  private final List<String> classes;
  private final Set<String> ownKeys;

  PredictionWriter(Model model) {
    this.model = model;
    classes = model.classes().names();
    ownKeys =
        classes.isEmpty() ? Set.of(PREDICTION) : Set.of(PREDICTION, CONFIDENCE, PROBABILITIES);
  }

  /**
   * The answer to a request.
   *
   * @param predicted the columns of {@link dev.opflow.api.model.Scoring#outputs}
   * @param firstRow where the request's rows begin in them
   */
  byte[] write(
      Instances instances,
      List<Values> predicted,
      int firstRow,
      Map<String, Map<String, Long>> unseen) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = Json.MAPPER.createGenerator(bytes)) {
      out.writeStartObject().writeArrayPropertyStart("predictions");
      int row = firstRow;
      for (Map<String, String> extras : instances.extras()) {
        out.writeStartObject();
        writeExtras(extras, out);
        writePrediction(predicted, row++, out);
        out.writeEndObject();
      }
      out.writeEndArray();
      if (!unseen.isEmpty()) {
        out.writePOJOProperty("unseen", unseen).writePOJOProperty("notices", notices(unseen));
      }
      out.writeEndObject();
    }
    return bytes.toByteArray();
  }

  /** Callers find the answer under fixed keys, so it is their own key that gives way. */
  private void writeExtras(Map<String, String> extras, JsonGenerator out) {
    extras.forEach(
        (key, json) ->
            out.writeName(ownKeys.contains(key) ? Schema.freshName(key, extras::containsKey) : key)
                .writeRawValue(json));
  }

  private void writePrediction(List<Values> predicted, int row, JsonGenerator out) {
    Iterator<Values> columns = predicted.iterator();
    writeCell(columns.next(), row, out.writeName(PREDICTION));
    if (!classes.isEmpty()) {
      writeCell(columns.next(), row, out.writeName(CONFIDENCE));
      out.writeObjectPropertyStart(PROBABILITIES);
      classes.forEach(name -> writeCell(columns.next(), row, out.writeName(name)));
      out.writeEndObject();
    }
  }

  private static void writeCell(Values values, int row, JsonGenerator out) {
    switch (values) {
      case Numbers(double[] numbers) when Double.isFinite(numbers[row]) ->
          out.writeNumber(numbers[row]);
      case Numbers _ -> out.writeNull();
      case Longs(ColumnType type, long[] longs) when type == ColumnType.INTEGER ->
          out.writeNumber(longs[row]);
      case Longs(ColumnType type, long[] longs) when type == ColumnType.BOOLEAN ->
          out.writeBoolean(longs[row] != 0);
      case Longs _, Texts _ -> out.writeString(values.text(row));
    }
  }

  private List<Map<String, String>> notices(Map<String, Map<String, Long>> unseen) {
    return unseen.entrySet().stream()
        .map(column -> Map.of("message", model.unseenNotice(column.getKey(), column.getValue())))
        .toList();
  }
}
