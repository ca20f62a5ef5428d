package dev.opflow.engine.catalog;

import dev.opflow.api.plain.Fingerprint;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Hashes the code that an operator may run: the content of its own jar and of Opflow's, and the
 * file names, which hold the versions, of the other libraries.
 */
final class CodeDigest {
  private static final String OWN_PACKAGE = "dev/opflow/";

  private final Map<Path, String> byLocation = new HashMap<>();
  private final String shared = ofClassPath();

  /** A hash of the code that every operator stands on. */
  String shared() {
    return shared;
  }

  String of(Class<?> type) {
    try {
      Path location = Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
      return Fingerprint.of(shared, content(location));
    } catch (URISyntaxException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private String ofClassPath() {
    Fingerprint fingerprint = new Fingerprint().add(Runtime.version().feature());
    Pattern.compile(File.pathSeparator, Pattern.LITERAL)
        .splitAsStream(System.getProperty("java.class.path"))
        .map(Path::of)
        .forEach(
            entry ->
                fingerprint.add(
                    isOwn(entry) ? content(entry) : String.valueOf(entry.getFileName())));
    return fingerprint.finish();
  }

  private static boolean isOwn(Path entry) {
    return Files.isDirectory(entry)
        ? Files.isDirectory(entry.resolve(OWN_PACKAGE))
        : String.valueOf(entry.getFileName()).startsWith("opflow-");
  }

  private String content(Path location) {
    return byLocation.computeIfAbsent(
        location,
        _ -> {
          try {
            return Files.isDirectory(location) ? ofFolder(location) : ofJar(location);
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
  }

  /** A jar's directory already holds a checksum of each entry. */
  private static String ofJar(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return Fingerprint.of(
          zip.stream().mapToLong(entry -> entry.getCrc() ^ (entry.getSize() << 32)).toArray());
    }
  }

  private static String ofFolder(Path folder) throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        fingerprint.add(Files.readAllBytes(file));
      }
    }
    return fingerprint.finish();
  }
}
