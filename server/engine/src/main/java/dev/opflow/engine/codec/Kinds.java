package dev.opflow.engine.codec;

import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Scoring;
import dev.opflow.api.plain.NotPlainException;
import dev.opflow.api.settings.Variant;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What stands in a file in place of the class of a step, a predictor or a variant. */
final class Kinds {
  private static final Kind SCORING = new Kind("opflow", Scoring.class.getSimpleName(), 1);

  private final Catalog catalog;

  /** Not by name: two plugins may have classes of one name. */
  private final Map<Class<?>, Kind> byClass = new HashMap<>();

  private final Map<Kind, Class<?>> byKind = new ConcurrentHashMap<>();

  /**
   * A kind of record.
   *
   * @param operator the id of one that declares it
   * @param name the record's simple name, or a variant's id
   * @param version that of the operator which wrote it
   */
  record Kind(String operator, String name, int version) {}

  Kinds(Catalog catalog) {
    this.catalog = catalog;
  }

  /** The kind of a record. The first call loads the records of every operator. */
  synchronized Kind of(Class<?> type) {
    if (byClass.isEmpty()) {
      byClass.put(Scoring.class, SCORING);
      for (Definition definition : catalog.all()) {
        int version = definition.description().version();
        for (Class<?> stored : definition.storedTypes()) {
          byClass.putIfAbsent(stored, new Kind(definition.id(), nameOf(stored), version));
        }
      }
    }
    Kind kind = byClass.get(type);
    if (kind == null) {
      throw new NotPlainException(
          "The record %s must be nested in its operator, or named in @Describe(stores = ...)."
              .formatted(type.getSimpleName()));
    }
    return kind;
  }

  /** The record of a kind. An operator reads all that its earlier versions wrote. */
  Class<?> classOf(Kind kind) {
    return byKind.computeIfAbsent(kind, this::search);
  }

  private Class<?> search(Kind kind) {
    if (kind.equals(SCORING)) {
      return Scoring.class;
    }
    Definition definition =
        catalog
            .find(kind.operator())
            .orElseThrow(
                () ->
                    new ProblemException(
                        "It needs the operator \"%s\", which is not installed. Put its plugin in the workspace's plugins folder, or update Opflow."
                            .formatted(kind.operator())));
    if (kind.version() > definition.description().version()) {
      throw new ProblemException(
          "It needs version %d of the operator \"%s\", and version %d is installed. Update Opflow, or the operator's plugin."
              .formatted(kind.version(), kind.operator(), definition.description().version()));
    }
    return definition.storedTypes().stream()
        .filter(type -> StoredNames.of(nameOf(type), type).contains(kind.name()))
        .findFirst()
        .orElseThrow(
            () ->
                new ProblemException(
                    "It needs the kind \"%s\" of the operator \"%s\", which is not installed. Put its plugin in the workspace's plugins folder, or update Opflow."
                        .formatted(kind.name(), kind.operator())));
  }

  static String nameOf(Class<?> type) {
    Variant variant = type.getAnnotation(Variant.class);
    return variant == null ? type.getSimpleName() : variant.id();
  }
}
