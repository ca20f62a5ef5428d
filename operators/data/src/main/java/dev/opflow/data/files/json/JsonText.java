package dev.opflow.data.files.json;

import java.io.StringWriter;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectWriteContext;

/** Spells single values as JSON. */
final class JsonText {
  private JsonText() {}

  /** The value that the parser stands on, which it passes. Numbers keep all their digits. */
  static String of(JsonParser json) {
    return json.currentToken().isNumeric()
        ? json.getString()
        : written(copy -> copy.copyCurrentStructureExact(json));
  }

  static String quoted(String text) {
    return written(json -> json.writeString(text));
  }

  private static String written(Consumer<JsonGenerator> write) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JsonFile.FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      write.accept(json);
    }
    return text.toString();
  }
}
