package dev.opflow.engine.codec;

import dev.opflow.api.model.Scoring;
import dev.opflow.api.settings.Variant;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.json.Json;
import java.util.HashMap;
import java.util.Map;

/**
 * Stores records of plain data. A step or a predictor is named by its operator's id, its kind (the
 * record's simple name, or a variant's id) and the operator's version, so only declared records are
 * ever made.
 */
public final class Codec {
  private static final Kind SCORING = new Kind("opflow", Scoring.class.getSimpleName(), 1);

  private final Map<Class<?>, Kind> kinds = new HashMap<>(Map.of(Scoring.class, SCORING));
  private final Map<Kind, Class<?>> classes = new HashMap<>(Map.of(SCORING, Scoring.class));

  /** What stands in a file in place of a class name. */
  record Kind(String operator, String kind, int version) {}

  /** A codec for the records of these operators. */
  public Codec(Catalog catalog) {
    for (Definition definition : catalog.all()) {
      for (Class<?> type : definition.storedTypes()) {
        Variant variant = type.getAnnotation(Variant.class);
        String name = variant == null ? type.getSimpleName() : variant.id();
        Kind kind = new Kind(definition.id(), name, definition.description().version());
        kinds.putIfAbsent(type, kind);
        classes.put(kind, type);
      }
    }
  }

  /**
   * A record as JSON.
   *
   * @throws IllegalArgumentException if it holds anything but plain data of declared kinds
   */
  public byte[] encode(Record value) {
    return Json.MAPPER.writeValueAsBytes(new Encoder(kinds).document(value));
  }

  /**
   * The record that was encoded.
   *
   * @throws ProblemException if it needs an operator, or a version of one, that is not installed
   */
  public <R extends Record> R decode(byte[] content, Class<R> type) {
    return type.cast(new Decoder(classes, Json.MAPPER.readTree(content)).document(type));
  }
}
