package dev.opflow.engine.settings;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.plain.Records;
import dev.opflow.api.settings.Variant;
import dev.opflow.engine.json.Generics;
import dev.opflow.engine.json.Json;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes one settings record from JSON. A wrong value is reported, and its default taken instead.
 */
final class Binder {
  private final Declaration declaration;
  private final List<ProblemException> problems = new ArrayList<>();
  private final List<Bound.Mention> mentions = new ArrayList<>();

  Binder(Declaration declaration) {
    this.declaration = declaration;
  }

  Bound bind(Class<? extends Record> type, ObjectNode stated) {
    problems.addAll(unknownNames(type, stated));
    Optional<Record> settings = Optional.empty();
    try {
      settings = topLevel(type, stated).map(Record.class::cast);
    } catch (ProblemException contradiction) {
      problems.add(contradiction);
    }
    return new Bound(settings, List.copyOf(problems), List.copyOf(mentions));
  }

  /** Throws what is wrong with one value of a setting, whatever the other settings are. */
  void check(Class<?> type, String name, JsonNode value) {
    for (RecordComponent component : Records.components(type)) {
      if (Declaration.isInline(component)) {
        check(component.getType(), name, value);
      } else if (component.getName().equals(name)) {
        var _ = component(component, value, name);
      }
    }
  }

  private List<ProblemException> unknownNames(Class<?> type, JsonNode stated) {
    Set<String> known = declaration.of(type).keySet();
    return stated.propertyNames().stream()
        .filter(name -> !known.contains(name))
        .map(name -> UnknownSetting.problem(name, stated.path(name), known))
        .toList();
  }

  private Optional<Object> topLevel(Class<?> type, JsonNode stated) {
    List<Optional<Object>> values = new ArrayList<>();
    for (RecordComponent component : Records.components(type)) {
      values.add(
          Declaration.isInline(component)
              ? topLevel(component.getType(), stated)
              : statedOrDefault(component, stated.path(component.getName())));
    }
    return values.stream().allMatch(Optional::isPresent)
        ? Optional.of(create(type, values.stream().map(Optional::orElseThrow).toList()))
        : Optional.empty();
  }

  private Optional<Object> statedOrDefault(RecordComponent component, JsonNode stated) {
    String name = component.getName();
    try {
      return Optional.of(component(component, stated, name));
    } catch (ProblemException problem) {
      problems.add(new ProblemException(name, problem.getMessage()));
      return declared(component).required()
          ? Optional.empty()
          : Optional.of(component(component, Json.MAPPER.nullNode(), name));
    }
  }

  private Object component(RecordComponent component, JsonNode stated, String owner) {
    Setting setting = declared(component);
    boolean blank =
        stated.isString()
            && stated.asString().isEmpty()
            && !(setting.accepts() instanceof SettingType.Text);
    JsonNode json =
        stated.isMissingNode() || stated.isNull() || blank
            ? setting.fallback().orElse(null)
            : stated;
    if (json != null) {
      return value(
          component.getGenericType(), setting.accepts(), json, new Place(owner, setting.name()));
    }
    if (setting.required()) {
      throw new ProblemException("\"%s\" needs a value.".formatted(setting.label()));
    }
    return Map.of(Optional.class, Optional.empty(), List.class, List.of(), Map.class, Map.of())
        .getOrDefault(component.getType(), false);
  }

  private Setting declared(RecordComponent component) {
    return requireNonNull(declaration.of(component.getDeclaringRecord()).get(component.getName()));
  }

  private Object value(Type type, SettingType accepts, JsonNode json, Place place) {
    Class<?> raw = Generics.raw(type);
    if (raw == Optional.class) {
      return Optional.of(value(Generics.argument(type, 0), accepts, json, place));
    }
    return switch (accepts) {
      case SettingType.Flag() -> place.require(json, json.isBoolean(), "true or false").asBoolean();
      case SettingType.Quantity quantity -> number(raw, quantity, json, place);
      case SettingType.Text() -> text(json, place);
      case SettingType.Choice choice -> constant(raw, choice, json, place);
      case SettingType.ColumnChoice _, SettingType.FilePath _ -> mention(raw, accepts, json, place);
      case SettingType.Anything() ->
          Json.MAPPER.treeToValue(place.require(json, !json.isNull(), "a value"), Object.class);
      case SettingType.ListOf(SettingType item) ->
          (json.isArray() ? json.valueStream() : Stream.of(json))
              .map(one -> value(Generics.argument(type, 0), item, one, place))
              .toList();
      case SettingType.MapOf map -> map(type, map, json, place);
      case SettingType.Group _ -> group(raw, json, place);
      case SettingType.OneOf oneOf -> variant(raw, oneOf, json, place);
    };
  }

  private static Object number(
      Class<?> raw, SettingType.Quantity quantity, JsonNode json, Place place) {
    boolean allowed = json.isNumber() && quantity.allows(json.numberValue().doubleValue());
    double number = place.require(json, allowed, quantity.toString()).numberValue().doubleValue();
    if (raw == Double.class) {
      return number;
    }
    place.require(json, number == Math.rint(number), quantity.toString());
    if (raw == Long.class) {
      return place.require(json, json.canConvertToLong(), "a smaller whole number").asLong();
    }
    return place
        .require(json, json.canConvertToInt(), "a whole number within ±" + Integer.MAX_VALUE)
        .asInt();
  }

  /** A column called 2024 or a class called true may be given without quotes. */
  private static String text(JsonNode json, Place place) {
    return place.require(json, json.isValueNode() && !json.isNull(), "text").asString();
  }

  private static Object constant(
      Class<?> raw, SettingType.Choice choice, JsonNode json, Place place) {
    List<String> words = choice.options().stream().map(SettingType.Option::value).toList();
    int index = words.indexOf(text(json, place));
    place.require(json, index >= 0, "one of " + String.join(", ", words));
    return raw.getEnumConstants()[index];
  }

  private Object mention(Class<?> raw, SettingType accepts, JsonNode json, Place place) {
    String name = text(json, place);
    mentions.add(new Bound.Mention(place.owner(), accepts, name));
    return Records.create(raw, List.of(name));
  }

  private Object map(Type type, SettingType.MapOf accepts, JsonNode json, Place place) {
    Map<Object, Object> map = new LinkedHashMap<>();
    place
        .require(json, json.isObject(), "an object")
        .forEachEntry(
            (key, item) ->
                map.put(
                    value(Generics.argument(type, 0), accepts.key(), Json.tree(key), place),
                    value(Generics.argument(type, 1), accepts.value(), item, place)));
    return Collections.unmodifiableMap(map);
  }

  private Object variant(Class<?> type, SettingType.OneOf accepts, JsonNode json, Place place) {
    List<String> kinds = accepts.kinds().stream().map(SettingType.Alternative::value).toList();
    JsonNode kind = json.has(Variant.KEY) ? json.get(Variant.KEY) : json;
    int index = kind.isString() ? kinds.indexOf(kind.asString()) : -1;
    place.require(kind, index >= 0, "one of the kinds " + String.join(", ", kinds));
    ObjectNode settings =
        json instanceof ObjectNode stated
            ? stated.deepCopy().without(Variant.KEY)
            : Json.MAPPER.createObjectNode();
    return group(declaration.variantsOf(type).get(index), settings, place);
  }

  private Object group(Class<?> type, JsonNode json, Place place) {
    List<ProblemException> unknown =
        unknownNames(type, place.require(json, json.isObject(), "an object"));
    if (!unknown.isEmpty()) {
      throw unknown.getFirst();
    }
    return create(
        type,
        Records.components(type).stream()
            .map(component -> component(component, json.path(component.getName()), place.owner()))
            .toList());
  }

  /** Whatever a record's constructor throws is a problem of this node, and of no other. */
  private static Object create(Class<?> type, List<Object> values) {
    try {
      return Records.create(type, values);
    } catch (ProblemException contradiction) {
      throw contradiction;
    } catch (RuntimeException | LinkageError fault) {
      ProblemException problem = new ProblemException("The operator fails on these settings.");
      problem.initCause(fault);
      throw problem;
    }
  }

  /** A value's own name, and the top-level setting that holds it. */
  private record Place(String owner, String name) {
    JsonNode require(JsonNode json, boolean condition, String expected) {
      if (!condition) {
        throw new ProblemException(
            "\"%s\" takes %s, not %s.".formatted(name, expected, Json.excerpt(json)));
      }
      return json;
    }
  }
}
