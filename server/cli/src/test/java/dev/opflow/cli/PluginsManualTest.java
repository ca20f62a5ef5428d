package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PluginsManualTest extends Terminal {
  private static final Pattern JAVA = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);

  @Test
  void allItsJavaComesFromSourcesThatTheTestsCompile() throws IOException {
    opflow("new-plugin", folder.resolve("cap-values"));
    String compiled =
        textIn(folder.resolve("cap-values")) + textIn(PROJECT.resolve("docs/examples"));

    List<String> excerpts =
        JAVA.matcher(Files.readString(PROJECT.resolve("docs/plugins.md")))
            .results()
            .map(block -> block.group(1))
            .toList();

    assertThat(excerpts)
        .isNotEmpty()
        .allSatisfy(excerpt -> assertThat(compiled).containsIgnoringWhitespaces(excerpt));
  }

  private static String textIn(Path root) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }
}
