package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.opflow.engine.plugins.PluginFolder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.StringSubstitutor;

/**
 * A new plugin's Maven project. It takes the API, the testkit and the compiler from the Opflow that
 * writes it, so it needs no registry that has Opflow, and no JDK of the user's.
 *
 * @param name that of the jar, and the operator's id
 */
record PluginProject(Path folder, String name) {
  private static final String OPERATOR = "src/main/java/plugin/CapValues.java";
  private static final List<String> SOURCES =
      List.of(
          OPERATOR,
          "src/main/resources/plugin/messages.zh.json",
          "src/test/java/plugin/CapValuesTest.java");

  /** A project that is named after its folder, as far as that gives an id which is not taken. */
  static PluginProject in(Path folder, Set<String> takenIds) {
    String words =
        StringUtils.stripAccents(String.valueOf(folder.toAbsolutePath().normalize().getFileName()))
            .replaceAll("(?<=[a-z])(?=[A-Z])", "-")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^[^a-z]+|-$", "");
    String stem = words.isEmpty() ? "my-operator" : words;
    String name = stem;
    for (int number = 2; takenIds.contains(name); number++) {
      name = stem + "-" + number;
    }
    return new PluginProject(folder, name);
  }

  Path operatorFile() {
    return folder.resolve(OPERATOR);
  }

  void write() throws IOException {
    StringSubstitutor blanks =
        new StringSubstitutor(
                Map.of(
                    "name", name,
                    "sdk", inXml(Installation.sdk()),
                    "java", inXml(tool("java")),
                    "javac", inXml(tool("javac")),
                    "release", Runtime.version().feature(),
                    "api", PluginFolder.API_VERSION),
                "{{",
                "}}")
            .setDisableSubstitutionInValues(true);
    write("pom.xml", blanks.replace(template("project.xml")));
    for (String source : SOURCES) {
      write(source, blanks.replace(template(source)));
    }
  }

  private void write(String path, String content) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.writeString(file, content, StandardOpenOption.CREATE_NEW);
  }

  private static String template(String path) throws IOException {
    try (InputStream content = PluginProject.class.getResourceAsStream("plugin/" + path)) {
      return new String(requireNonNull(content, path).readAllBytes(), UTF_8);
    }
  }

  private static Path tool(String name) {
    return Path.of(
        System.getProperty("java.home"), "bin", File.separatorChar == '/' ? name : name + ".exe");
  }

  private static String inXml(Path path) {
    return StringEscapeUtils.escapeXml10(path.toAbsolutePath().normalize().toString());
  }
}
