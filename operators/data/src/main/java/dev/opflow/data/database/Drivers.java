package dev.opflow.data.database;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the driver for an address: among the user's plugins, or else among our own two. */
final class Drivers {
  private static final Set<String> INCLUDED = Set.of("org.postgresql.Driver", "org.sqlite.JDBC");

  /** Its warnings quote addresses in full. The field keeps the logger, and so its level, alive. */
  private static final Logger POSTGRES_LOG = Logger.getLogger("org.postgresql");

  /** A driver may load a native library, which only one class loader can do. */
  private static final Map<List<Jar>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private record Jar(URI place, long size, Instant changed) {}

  private Drivers() {}

  static Driver find(Address address, Resources resources) throws SQLException {
    POSTGRES_LOG.setLevel(Level.OFF);
    Stream<Driver> included =
        ServiceLoader.load(Driver.class, Drivers.class.getClassLoader()).stream()
            .filter(provider -> INCLUDED.contains(provider.type().getName()))
            .map(ServiceLoader.Provider::get);
    List<Driver> plugged =
        address.engine() == Engine.OTHER ? inPlugins(resources.pluginJars()) : List.of();
    for (Driver driver : Stream.concat(plugged.stream(), included).toList()) {
      if (driver.acceptsURL(address.url())) {
        return driver;
      }
    }
    Matcher kind = Pattern.compile("jdbc:[\\w-]+:").matcher(address.url());
    throw new ProblemException(
        kind.lookingAt()
            ? "No driver takes this address, which starts with \"%s\". Check it, and put the driver's jar in the workspace's plugins folder."
                .formatted(kind.group())
            : "A JDBC address starts with \"jdbc:\" and the kind of database, as in jdbc:mysql://host/name.");
  }

  private static List<Driver> inPlugins(List<Path> files) {
    try {
      List<Jar> jars = new ArrayList<>();
      List<URL> places = new ArrayList<>();
      for (Path file : files) {
        jars.add(
            new Jar(file.toUri(), Files.size(file), Files.getLastModifiedTime(file).toInstant()));
        places.add(file.toUri().toURL());
      }
      ClassLoader loader =
          LOADERS.computeIfAbsent(
              jars,
              _ ->
                  new URLClassLoader(
                      places.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()));
      return ServiceLoader.load(Driver.class, loader).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (IOException | ServiceConfigurationError | LinkageError failure) {
      throw new ProblemException(
          "A driver in the plugins folder cannot be loaded (%s). Check that its jar is whole, and that the jars it needs are there too."
              .formatted(failure.getMessage()));
    }
  }
}
