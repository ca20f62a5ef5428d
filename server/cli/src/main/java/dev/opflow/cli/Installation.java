package dev.opflow.cli;

import java.nio.file.Path;

/**
 * The files that come with Opflow. The launcher names their home, and each folder that is not where
 * a checkout has it.
 */
final class Installation {
  private Installation() {}

  static Path editor() {
    return folder("opflow.editor", "web-ui/dist");
  }

  static Path examples() {
    return home().resolve("flows");
  }

  /** The jars that a plugin's project is compiled and tested against. */
  static Path sdk() {
    return folder("opflow.sdk", ".build/sdk");
  }

  private static Path folder(String property, String inCheckout) {
    return home().resolve(System.getProperty(property, inCheckout));
  }

  private static Path home() {
    return Path.of(System.getProperty("opflow.home", "."));
  }
}
