package dev.opflow.web.protocol;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.plain.Records;
import dev.opflow.engine.json.Generics;
import dev.opflow.engine.json.Json;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Writes the TypeScript types of records, as {@link Json} writes those records. */
final class TypeScript {
  private static final String HEADER =
      """
      // Generated from the Java records in dev.opflow.web.protocol, which explain each field.
      // To update: mvn test -pl server/web -am -Dopflow.regenerate

      export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
      """;

  private final Map<String, Class<?>> named = new HashMap<>();
  private final Map<String, String> declarations = new TreeMap<>();

  static String of(Class<?>... roots) {
    TypeScript types = new TypeScript();
    Stream.of(roots).forEach(types::reference);
    return HEADER + String.join("", types.declarations.values());
  }

  private String reference(Type type) {
    Class<?> raw = Generics.raw(type);
    if (raw == String.class) {
      return "string";
    } else if (raw == Boolean.class) {
      return "boolean";
    } else if (raw == Integer.class || raw == Long.class) {
      return "number";
    } else if (raw == Double.class) {
      return "number | null";
    } else if (raw == JsonNode.class || raw == Object.class) {
      return "Json";
    } else if (raw == Optional.class) {
      return reference(Generics.argument(type, 0)) + " | null";
    } else if (raw == Map.class) {
      return "Record<string, %s>".formatted(reference(Generics.argument(type, 1)));
    } else if (raw == List.class || raw.isArray()) {
      String item = reference(raw.isArray() ? raw.getComponentType() : Generics.argument(type, 0));
      return (item.endsWith("null") ? "(" + item + ")" : item) + "[]";
    }
    return declare(raw);
  }

  private String declare(Class<?> type) {
    String name = type.getSimpleName();
    Class<?> known = named.putIfAbsent(name, type);
    if (known == null) {
      declarations.put(name, "\nexport " + declaration(type) + "\n");
    } else {
      assertThat(type).as("two types have one name").isEqualTo(known);
    }
    return name;
  }

  private String declaration(Class<?> type) {
    if (!type.isRecord()) {
      Stream<String> options =
          type.isEnum()
              ? Stream.of(type.getEnumConstants()).map(Json::write)
              : variants(type).map(this::reference);
      return options.collect(joining("\n  | ", "type " + type.getSimpleName() + " =\n  | ", ";"));
    }
    String tag =
        type.getInterfaces().length == 0 ? "" : "  type: \"%s\";\n".formatted(type.getSimpleName());
    String fields =
        Records.components(type).stream()
            .map(
                component ->
                    "  %s: %s;\n"
                        .formatted(component.getName(), reference(component.getGenericType())))
            .collect(joining());
    return "interface %s {\n%s%s}".formatted(type.getSimpleName(), tag, fields);
  }

  private static Stream<Class<?>> variants(Class<?> type) {
    return type.isRecord()
        ? Stream.of(type)
        : Stream.of(type.getPermittedSubclasses()).flatMap(TypeScript::variants);
  }
}
