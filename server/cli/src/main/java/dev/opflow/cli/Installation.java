package dev.opflow.cli;

import java.nio.file.Path;

/** The files that come with Opflow. The launcher says where they are. */
final class Installation {
  private Installation() {}

  static Path editor() {
    return home().resolve("web-ui").resolve("dist");
  }

  static Path examples() {
    return home().resolve("flows");
  }

  private static Path home() {
    return Path.of(System.getProperty("opflow.home", "."));
  }
}
