package dev.opflow.engine.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.Operator;
import dev.opflow.api.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * All that a plugin sees outside its jar: the JDK, the API, and the packages of the modules that it
 * says it uses. A module lists those in its resource {@code META-INF/opflow/MODULE.packages}.
 */
final class SharedClasses extends ClassLoader {
  private static final ClassLoader APPLICATION = Operator.class.getClassLoader();

  private final List<String> packages = new ArrayList<>(List.of(Operator.class.getPackageName()));

  /** The classes for a plugin that uses these modules, whose names are separated by spaces. */
  SharedClasses(String modules) throws IOException {
    super(ClassLoader.getPlatformClassLoader());
    for (String module : modules.isEmpty() ? new String[0] : modules.split("[ ,]+", -1)) {
      try (InputStream list =
          APPLICATION.getResourceAsStream("META-INF/opflow/%s.packages".formatted(module))) {
        if (list == null) {
          throw new ProblemException(
              "It uses the module \"%s\", which this Opflow does not share.".formatted(module));
        }
        packages.addAll(new String(list.readAllBytes(), UTF_8).lines().toList());
      }
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (packages.stream().noneMatch(shared -> name.startsWith(shared + "."))) {
      throw new ClassNotFoundException(name);
    }
    return APPLICATION.loadClass(name);
  }
}
