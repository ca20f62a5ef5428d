package dev.opflow.cli;

import dev.opflow.engine.catalog.Catalog;
import java.nio.file.Path;

/**
 * The operators and files that come with Opflow. The launcher names their home, and each folder
 * that is not where a checkout has it.
 */
final class Installation {
  private Installation() {}

  /** The built-in operators. They are read once, by whichever thread asks first. */
  static Catalog operators() {
    return BuiltIn.OPERATORS;
  }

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

  /** Spark's jars and our backend for it, which an installation may lack. */
  static Path sparkJars() {
    return folder("opflow.spark", "spark");
  }

  /** The jars and native libraries that the machines of a cluster are sent. */
  static Path libraries() {
    return folder("opflow.libraries", "lib");
  }

  private static Path folder(String property, String inCheckout) {
    return home().resolve(System.getProperty(property, inCheckout));
  }

  private static Path home() {
    return Path.of(System.getProperty("opflow.home", "."));
  }

  private static final class BuiltIn {
    static final Catalog OPERATORS = Catalog.installed();
  }
}
