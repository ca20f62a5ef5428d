package dev.opflow.data.files.json;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Source;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.text.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** A JSON file whose rows are objects: in a list, one to a line, or in a list under some key. */
public final class JsonFile implements Source {
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();

  private final Visit visit;
  private final TextFile text;

  /** The path of the list of rows, if the file is one object around it. */
  private final Optional<String> records;

  private final boolean isByColumn;

  /** Looks for the rows, unless their key is stated. */
  public JsonFile(Visit visit, TextFile text, Optional<String> stated) throws IOException {
    this.visit = visit;
    this.text = text;
    Map<String, Long> lists = new LinkedHashMap<>();
    boolean mayBeWrapped = stated.isEmpty() && !visit.endsWith(".jsonl", ".ndjson");
    boolean isOneObject = mayBeWrapped && surveyObject(lists);
    Optional<String> longest =
        lists.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    this.records = isOneObject ? longest : stated;
    this.isByColumn = isOneObject && longest.isEmpty();
    if (isOneObject && longest.isPresent()) {
      visit.inferences().inferred("records", longest.get());
      visit
          .inferences()
          .notice(
              "The rows are read from the list under %s, and the rest of the file is left out."
                  .formatted(Inferences.quote(longest.get())));
    }
  }

  @Override
  public Cursor<Block> open() throws IOException {
    JsonParser json = parser(isByColumn ? rowsOfObject() : text.open());
    try {
      if (records.isPresent() && !seek(json, records.get())) {
        throw new ProblemException(
            "records", "The file has no list under %s.".formatted(Inferences.quote(records.get())));
      }
      return new JsonRows(json, records.isPresent(), visit);
    } catch (JacksonException failure) {
      json.close();
      throw explain(failure, visit);
    } catch (ProblemException problem) {
      json.close();
      throw problem;
    }
  }

  /** Puts Jackson's complaint into the user's words. */
  static ProblemException explain(JacksonException failure, Visit visit) {
    if (failure instanceof JacksonIOException broken) {
      return visit.unreadable(requireNonNull(broken.getCause()));
    }
    TokenStreamLocation place = failure.getLocation();
    String reason =
        failure instanceof UnexpectedEndOfInputException
            ? "It ends too early, so it may have been cut off"
            : failure
                .getOriginalMessage()
                .replaceAll(
                    "(?s) ?\\((code|for|from) [^)]*\\)|[:,] (was expecting|from `|expected).*| \\(\\d+, from .*",
                    "");
    return visit.problem(
        "is not valid JSON%s. %s. Correct it there, or export it again."
            .formatted(
                place == null
                    ? ""
                    : " in line %d, column %d".formatted(place.getLineNr(), place.getColumnNr()),
                reason));
  }

  private InputStream rowsOfObject() throws IOException {
    try (JsonParser json = parser(text.open())) {
      Optional<InputStream> rows = new ByColumn(json, visit).rows();
      return rows.isPresent() ? rows.get() : text.open();
    } catch (JacksonException failure) {
      throw explain(failure, visit);
    }
  }

  private JsonParser parser(InputStream content) throws IOException {
    try {
      return FACTORY.createParser(ObjectReadContext.empty(), content);
    } catch (JacksonException failure) {
      content.close();
      throw explain(failure, visit);
    }
  }

  /** Says whether the file is a single object, and counts the items of its lists of objects. */
  private boolean surveyObject(Map<String, Long> lists) throws IOException {
    try (JsonParser json = parser(text.open())) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return false;
      }
      countLists(json, "", lists);
      return json.nextToken() == null;
    } catch (JacksonException failure) {
      throw explain(failure, visit);
    }
  }

  private static void countLists(JsonParser json, String prefix, Map<String, Long> lists) {
    for (String key; (key = json.nextName()) != null; ) {
      JsonToken value = json.nextToken();
      if (value == JsonToken.START_OBJECT) {
        countLists(json, prefix + key + ".", lists);
      } else if (value == JsonToken.START_ARRAY) {
        long objects = 0;
        for (JsonToken item;
            (item = json.nextToken()) != JsonToken.END_ARRAY;
            json.skipChildren()) {
          objects += item == JsonToken.START_OBJECT ? 1 : 0;
        }
        if (objects > 0) {
          lists.put(prefix + key, objects);
        }
      }
    }
  }

  /** Moves to the start of the list at that path in the object that comes next. */
  private static boolean seek(JsonParser json, String path) {
    if (json.nextToken() != JsonToken.START_OBJECT) {
      return false;
    }
    for (String key; (key = json.nextName()) != null; json.skipChildren()) {
      if (path.startsWith(key + ".")) {
        if (seek(json, path.substring(key.length() + 1))) {
          return true;
        }
      } else if (json.nextToken() == JsonToken.START_ARRAY && key.equals(path)) {
        return true;
      }
    }
    return false;
  }
}
