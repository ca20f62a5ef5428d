package dev.opflow.engine.codec;

import static java.util.stream.Collectors.joining;

import dev.opflow.api.model.Model;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Scoring;
import dev.opflow.api.plain.IfAbsent;
import dev.opflow.api.plain.Records;
import dev.opflow.api.settings.Variant;
import dev.opflow.api.table.Step;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.json.Generics;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Spells out all that a model file can hold. A test that compares this with a kept copy fails when
 * a stored record changes, which is the moment to see to it that earlier files still open.
 */
public final class StoredShapes {
  private final Set<Class<?>> seen = new HashSet<>();
  private final List<String> lines = new ArrayList<>();

  private StoredShapes() {}

  /** A line for each operator's kinds, and one for each type that those and a model are made of. */
  public static List<String> of(Catalog catalog) {
    StoredShapes shapes = new StoredShapes();
    shapes.describe(Model.class);
    shapes.describe(Scoring.class);
    for (Definition definition : catalog.all()) {
      List<Class<?>> kinds =
          definition.storedTypes().stream().filter(StoredShapes::isKind).toList();
      kinds.forEach(shapes::describe);
      if (!kinds.isEmpty()) {
        shapes.lines.add(
            "operator %s: %s"
                .formatted(
                    definition.id(),
                    kinds.stream().map(Kinds::nameOf).sorted().collect(joining(", "))));
      }
    }
    return shapes.lines.stream().sorted().toList();
  }

  private static boolean isKind(Class<?> type) {
    return Step.class.isAssignableFrom(type)
        || Predictor.class.isAssignableFrom(type)
        || type.isAnnotationPresent(Variant.class);
  }

  /** The name of a type. Those that it is made of are described on the way. */
  private String describe(Type type) {
    if (type instanceof ParameterizedType generic) {
      return Stream.of(generic.getActualTypeArguments())
          .map(this::describe)
          .collect(joining(", ", Generics.raw(type).getSimpleName() + "<", ">"));
    }
    Class<?> raw = type instanceof Class<?> plain ? plain : Generics.raw(type);
    if (raw.isArray()) {
      return describe(raw.getComponentType()) + "[]";
    }
    if ((raw.isRecord() || raw.isEnum() || raw.isSealed()) && seen.add(raw)) {
      lines.add(spell(raw));
    }
    return raw.getSimpleName();
  }

  private String spell(Class<?> type) {
    String name = withEarlierNames(Kinds.nameOf(type), type);
    if (type.isEnum()) {
      return Stream.of(type.getDeclaredFields())
          .filter(Field::isEnumConstant)
          .map(constant -> withEarlierNames(constant.getName(), constant))
          .sorted()
          .collect(joining(", ", "enum " + name + ": ", ""));
    }
    if (type.isRecord()) {
      return Records.components(type).stream()
          .map(this::spell)
          .collect(joining(", ", "record " + name + "(", ")"));
    }
    return Stream.of(type.getPermittedSubclasses())
        .map(this::describe)
        .sorted()
        .collect(joining(", ", "one of " + name + ": ", ""));
  }

  private String spell(RecordComponent component) {
    IfAbsent absent = component.getAnnotation(IfAbsent.class);
    return "%s %s%s"
        .formatted(
            describe(component.getGenericType()),
            withEarlierNames(component.getName(), component),
            absent == null ? "" : " = " + absent.value());
  }

  private static String withEarlierNames(String name, AnnotatedElement named) {
    return String.join("|", StoredNames.of(name, named));
  }
}
