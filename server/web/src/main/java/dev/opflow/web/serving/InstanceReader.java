package dev.opflow.web.serving;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.json.Json;
import dev.opflow.web.http.Refusal;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.ObjectReader;

/** Reads {@code {"instances": [...]}} for one model. Many threads may use it at once. */
final class InstanceReader {
  /** Python writes a missing number as NaN, and TensorFlow Serving takes that. */
  private static final ObjectReader JSON =
      Json.ROWS.reader().with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS);

  private static final String INSTANCES = "instances";

  private final List<Column> inputs;
  private final Map<String, Integer> places = new LinkedHashMap<>();
  private final int maxInstances;

  InstanceReader(List<Column> inputs, int maxInstances) {
    this.inputs = inputs;
    this.maxInstances = maxInstances;
    inputs.forEach(input -> places.put(input.name(), places.size()));
  }

  /**
   * The rows in a request's body.
   *
   * @throws ProblemException if it is not such a request, or a row lacks an input
   */
  Instances read(byte[] body) {
    try (JsonParser json = JSON.createParser(body)) {
      Instances instances = null;
      if (json.nextToken() == JsonToken.START_OBJECT) {
        for (String key; (key = json.nextName()) != null; ) {
          if (json.nextToken() == JsonToken.START_ARRAY && key.equals(INSTANCES)) {
            instances = new Reading(json).all();
          } else {
            json.skipChildren();
          }
        }
      }
      if (instances == null || json.nextToken() != null) {
        throw new ProblemException(
            "Send one object with a list of rows under \"instances\", as in {\"instances\": [{%s: …}]}."
                .formatted(Json.write(inputs.isEmpty() ? "column" : inputs.getFirst().name())));
      }
      return instances;
    } catch (JacksonException malformed) {
      throw notJson(malformed);
    }
  }

  private static ProblemException notJson(JacksonException malformed) {
    TokenStreamLocation place = malformed.getLocation();
    // The rest of Jackson's message is about its own settings.
    String reason =
        malformed.getOriginalMessage().split(" \\((for|start)|[:,] (enable|from)|`", 2)[0];
    return new ProblemException(
        "The body is not valid JSON%s: %s."
            .formatted(
                place == null || place.getLineNr() < 1
                    ? ""
                    : " at line %d, column %d".formatted(place.getLineNr(), place.getColumnNr()),
                reason.strip()));
  }

  /** One walk through a list of instances. */
  private final class Reading {
    private final JsonParser json;
    private final InstanceColumn[] columns = new InstanceColumn[inputs.size()];
    private final List<Map<String, String>> extras = new ArrayList<>();

    Reading(JsonParser json) {
      this.json = json;
      Arrays.setAll(columns, place -> new InstanceColumn(inputs.get(place).type()));
    }

    Instances all() {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        if (extras.size() == maxInstances) {
          throw new Refusal(
              413,
              "A request to this model may have up to %s. Send several, or score a file with opflow predict."
                  .formatted(Wording.count(maxInstances, "instance")));
        }
        extras.add(json.currentToken() == JsonToken.START_OBJECT ? byName() : inOrder());
      }
      Map<String, Values> cells = LinkedHashMap.newLinkedHashMap(columns.length);
      boolean isUsual = true;
      for (int place = 0; place < columns.length; place++) {
        Column input = inputs.get(place);
        Values values = columns[place].values();
        isUsual &= values.type() == (input.type().isNumeric() ? input.type() : ColumnType.TEXT);
        cells.put(input.name(), values);
      }
      return new Instances(Batch.of(extras.size(), cells), extras, isUsual);
    }

    private Map<String, String> byName() {
      Map<String, String> others = new LinkedHashMap<>();
      int found = 0;
      for (String key; (key = json.nextName()) != null; ) {
        json.nextToken();
        Integer place = places.get(key);
        if (place == null) {
          others.put(key, copyOfValue());
        } else {
          add(place);
          found++;
        }
      }
      if (found < columns.length) {
        throw absent(others.keySet());
      }
      return others;
    }

    /** For a model with one input, the value alone will do. */
    private Map<String, String> inOrder() {
      int count = 0;
      if (json.currentToken() == JsonToken.START_ARRAY) {
        for (; json.nextToken() != JsonToken.END_ARRAY; count++) {
          if (count < columns.length) {
            add(count);
          }
          json.skipChildren();
        }
      } else if (++count == columns.length) {
        add(0);
      }
      if (count != columns.length) {
        throw problem(
            "has %s, but the model takes %d: %s.%s"
                .formatted(
                    Wording.count(count, "value"),
                    columns.length,
                    Wording.some(List.copyOf(places.keySet())),
                    count < columns.length
                        ? " The first one that it lacks is \"%s\"."
                            .formatted(inputs.get(count).name())
                        : ""));
      }
      return Map.of();
    }

    private void add(int place) {
      if (json.currentToken().isStructStart()) {
        throw problem(
            "has a list or an object in the column \"%s\", where the model takes one value."
                .formatted(inputs.get(place).name()));
      }
      columns[place].add(json);
    }

    private String copyOfValue() {
      StringWriter copy = new StringWriter();
      try (JsonGenerator out = Json.MAPPER.createGenerator(copy)) {
        if (json.isNaN()) {
          out.writeNull();
        } else {
          out.copyCurrentStructureExact(json);
        }
      }
      return copy.toString();
    }

    private ProblemException absent(Set<String> others) {
      List<String> lacking =
          IntStream.range(0, columns.length)
              .filter(place -> columns[place].size() == extras.size())
              .mapToObj(place -> inputs.get(place).name())
              .toList();
      String remedy =
          Nearest.to(lacking.getFirst(), others)
              .map("It has \"%s\" instead."::formatted)
              .orElse("For a missing value, send null.");
      return problem(
          "lacks the column%s %s, which the model needs. %s"
              .formatted(lacking.size() == 1 ? "" : "s", Wording.some(lacking), remedy));
    }

    private ProblemException problem(String predicate) {
      return new ProblemException("Instance %d %s".formatted(extras.size() + 1, predicate));
    }
  }
}
