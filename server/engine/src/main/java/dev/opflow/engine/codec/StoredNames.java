package dev.opflow.engine.codec;

import dev.opflow.api.ProblemException;
import dev.opflow.api.plain.Formerly;
import dev.opflow.api.plain.Records;
import java.lang.reflect.AnnotatedElement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;

/** The names by which files refer to the members of a type, with those of earlier releases. */
final class StoredNames {
  /** A model on a wide table asks a million times, and reflection takes a microsecond for each. */
  private static final ClassValue<Map<String, Object>> MEMBERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Object> computeValue(Class<?> type) {
          return membersOf(type);
        }
      };

  private StoredNames() {}

  /** Today's name of something, and then its earlier ones. */
  static List<String> of(String name, AnnotatedElement named) {
    Formerly formerly = named.getAnnotation(Formerly.class);
    return formerly == null
        ? List.of(name)
        : Stream.concat(Stream.of(name), Stream.of(formerly.value())).toList();
  }

  /**
   * The component of a record, the constant of an enum or the class of a sealed interface.
   *
   * @throws ProblemException if none has or had that name
   */
  static Object member(Class<?> type, String name) {
    Object member = MEMBERS.get(type).get(name);
    if (member == null) {
      throw new ProblemException(
          "It holds \"%s\", which only a newer release knows. Update Opflow, and the plugins that the model uses."
              .formatted(name));
    }
    return member;
  }

  private static Map<String, Object> membersOf(Class<?> type) {
    Map<String, Object> members = new HashMap<>();
    if (type.isRecord()) {
      Records.components(type).forEach(part -> add(part, of(part.getName(), part), members));
    } else if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        String name = ((Enum<?>) constant).name();
        add(constant, of(name, FieldUtils.getDeclaredField(type, name)), members);
      }
    } else {
      for (Class<?> permitted : type.getPermittedSubclasses()) {
        add(permitted, of(permitted.getSimpleName(), permitted), members);
      }
    }
    return members;
  }

  private static void add(Object member, List<String> names, Map<String, Object> members) {
    names.forEach(name -> members.putIfAbsent(name, member));
  }
}
