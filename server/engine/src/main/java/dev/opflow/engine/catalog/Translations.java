package dev.opflow.engine.catalog;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Inline;
import dev.opflow.engine.json.Json;
import java.net.URL;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;

/** Reads operators' {@code messages.LANGUAGE.json} resources, which map English texts to others. */
public final class Translations {
  private static final List<String> LANGUAGES = List.of("zh");
  private static final TypeReference<Map<String, String>> TEXTS = new TypeReference<>() {};

  private Translations() {}

  /** The texts of these operators in each language that the editor has, besides English. */
  public static Map<String, Map<String, String>> all(List<Definition> definitions) {
    return LANGUAGES.stream()
        .collect(Collectors.toMap(language -> language, language -> of(definitions, language)));
  }

  /**
   * The texts of these operators, from their own packages and those above them. A plugin cannot
   * reword a built-in operator.
   */
  public static Map<String, String> of(List<Definition> definitions, String language) {
    Map<String, String> texts = new TreeMap<>();
    Set<String> seen = new HashSet<>();
    List<Class<?>> types =
        definitions.stream()
            .flatMap(Translations::describedTypes)
            .sorted(Comparator.comparing(Translations::isPlugged))
            .toList();
    for (Class<?> type : types) {
      String path = "/" + type.getName().replace('.', '/');
      for (int slash = path.lastIndexOf('/');
          slash >= 0;
          slash = path.lastIndexOf('/', slash - 1)) {
        URL resource =
            type.getResource("%s/messages.%s.json".formatted(path.substring(0, slash), language));
        if (resource != null && seen.add(resource.toString())) {
          read(resource).forEach(texts::putIfAbsent);
        }
      }
    }
    return texts;
  }

  private static boolean isPlugged(Class<?> type) {
    return !Translations.class.getClassLoader().equals(type.getClassLoader());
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

  private static Map<String, String> read(URL resource) {
    try {
      return Json.MAPPER.readValue(JarResource.read(resource), TEXTS);
    } catch (JacksonException _) {
      throw new ProblemException(
          "The file %s must be one JSON object that maps each English text to its translation."
              .formatted(resource.toString().replaceFirst(".*!/", "")));
    }
  }
}
