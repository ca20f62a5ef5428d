package dev.opflow.web.socket;

import static java.util.stream.Collectors.joining;

import dev.opflow.api.ProblemException;
import dev.opflow.api.plain.Records;
import dev.opflow.engine.json.Json;
import dev.opflow.web.protocol.Call;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;

/** Reads a client's message, or says what is wrong with it. */
final class CallReader {
  private CallReader() {}

  /** The message as a tree, whose id can be told even if the rest is no call. */
  static JsonNode parse(String text) {
    try {
      return Json.LIMITED.readTree(text);
    } catch (JacksonException failure) {
      throw explain(failure);
    }
  }

  static Call read(JsonNode message) {
    try {
      Call call = Json.MAPPER.treeToValue(message, Call.class);
      if (holdsNull(call)) {
        throw new ProblemException("The request lacks a field.");
      }
      return call;
    } catch (JacksonException failure) {
      throw explain(failure);
    }
  }

  private static ProblemException explain(JacksonException failure) {
    if (failure instanceof StreamConstraintsException) {
      return new ProblemException("The message %s.".formatted(Json.PAST_A_LIMIT));
    }
    String field =
        failure.getPath().stream()
            .map(JacksonException.Reference::getPropertyName)
            .filter(Objects::nonNull)
            .collect(joining("."));
    return new ProblemException(
        "The message is not a call that the server knows%s."
            .formatted(field.isEmpty() ? "" : ": see \"" + field + "\""));
  }

  private static boolean holdsNull(@Nullable Object value) {
    return switch (value) {
      case null -> true;
      case Record record -> holdsNull(Records.values(record));
      case List<?> items -> items.stream().anyMatch(CallReader::holdsNull);
      case Optional<?> optional -> optional.filter(CallReader::holdsNull).isPresent();
      default -> false;
    };
  }
}
