package dev.opflow.engine.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;

/** Reads a file that lies beside an operator's classes. */
final class JarResource {
  private JarResource() {}

  /** The JDK's cache of jars is bypassed, since it would keep a replaced plugin's open for good. */
  static byte[] read(URL resource) {
    try {
      URLConnection connection = resource.openConnection();
      connection.setUseCaches(false);
      try (InputStream content = connection.getInputStream()) {
        return content.readAllBytes();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
