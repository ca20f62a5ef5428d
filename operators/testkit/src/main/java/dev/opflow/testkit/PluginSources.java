package dev.opflow.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Source files, from which a test builds a real plugin jar. */
public record PluginSources(Path folder) {
  /** Adds a file, or replaces it. */
  public PluginSources with(String path, String content) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, content);
    return this;
  }

  /**
   * Compiles the sources against the test's class path, and packs all with these manifest lines.
   */
  public void buildInto(Path jar, String... manifest) throws IOException {
    Path work = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "plugin");
    String classes = work.resolve("classes").toString();
    List<String> arguments =
        new ArrayList<>(
            List.of("-proc:none", "-d", classes, "-cp", System.getProperty("java.class.path")));
    try (Stream<Path> files = Files.walk(folder)) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
    }
    run("javac", arguments.toArray(String[]::new));
    Files.createDirectories(jar.getParent());
    String lines = Files.write(work.resolve("manifest"), List.of(manifest)).toString();
    run("jar", "cfm", jar.toString(), lines, "-C", classes, ".", "-C", folder.toString(), ".");
  }

  private static void run(String tool, String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter printer = new PrintWriter(output);
    int status = ToolProvider.findFirst(tool).orElseThrow().run(printer, printer, arguments);
    assertThat(status).as("%s", output).isZero();
  }
}
