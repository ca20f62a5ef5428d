package dev.opflow.engine.catalog;

import dev.opflow.api.settings.Inline;
import dev.opflow.engine.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads operators' {@code messages.LANGUAGE.json} resources, which map English texts to others. */
public final class Translations {
  private static final List<String> LANGUAGES = List.of("zh");

  private Translations() {}

  /** The texts of these operators in each language that the editor has, besides English. */
  public static Map<String, Map<String, String>> all(List<Definition> definitions) {
    return LANGUAGES.stream()
        .collect(Collectors.toMap(language -> language, language -> of(definitions, language)));
  }

  /** The texts of these operators, from their own packages and those above them. */
  public static Map<String, String> of(List<Definition> definitions, String language) {
    Map<String, String> texts = new TreeMap<>();
    Set<String> seen = new HashSet<>();
    for (Class<?> type : definitions.stream().flatMap(Translations::describedTypes).toList()) {
      String path = "/" + type.getName().replace('.', '/');
      for (int slash = path.lastIndexOf('/');
          slash >= 0;
          slash = path.lastIndexOf('/', slash - 1)) {
        URL resource =
            type.getResource("%s/messages.%s.json".formatted(path.substring(0, slash), language));
        if (resource != null && seen.add(resource.toString())) {
          read(resource)
              .forEachEntry(
                  (english, translated) -> texts.putIfAbsent(english, translated.asString()));
        }
      }
    }
    return texts;
  }

  private static Stream<Class<?>> describedTypes(Definition definition) {
    Class<?> operator = definition.operator().getClass();
    return Stream.of(
            Stream.<Class<?>>of(operator),
            definition.variants().stream(),
            inlined(definition.form().type()))
        .flatMap(types -> types);
  }

  /** Settings that operators of several modules share bring their own translations. */
  private static Stream<Class<?>> inlined(Class<?> settings) {
    return Stream.of(settings.getRecordComponents())
        .filter(component -> component.isAnnotationPresent(Inline.class))
        .flatMap(
            component ->
                Stream.concat(Stream.of(component.getType()), inlined(component.getType())));
  }

  private static JsonNode read(URL resource) {
    try (InputStream content = resource.openStream()) {
      return Json.MAPPER.readTree(content);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
