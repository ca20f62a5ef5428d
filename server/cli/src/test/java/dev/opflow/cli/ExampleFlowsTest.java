package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.flow.FlowFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class ExampleFlowsTest extends Terminal {
  private static final Path FLOWS = PROJECT.resolve("flows");

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.list(FLOWS)) {
      return files.filter(file -> file.toString().endsWith(FlowFile.SUFFIX)).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void plansWithoutAProblemAndHasNotes(Path example) {
    assertThat(opflow("check", example).out()).startsWith("The flow has no problems.");
    assertThat(FlowFile.read(example).document().path("notes")).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "iris, score, accuracy, 0.9",
    "wine, score, r2, 0.15",
    "iris-small, score, accuracy, 0.9",
    "customers, score, accuracy, 0.8",
    "five-classes, score-regularised, accuracy, 0.8",
    "digits, score, accuracy, 0.96",
    "penguins, score, accuracy, 0.95",
    "reusing, score-sex, accuracy, 0.8"
  })
  void learnsItsTask(String example, String node, String metric, double least) {
    JsonNode result = opflow("run", FLOWS.resolve(example + FlowFile.SUFFIX), "--json").json();

    assertThat(result.path("problems")).isEmpty();
    assertThat(result.at("/nodes/%s/report/test/%s".formatted(node, metric)).asDouble())
        .isGreaterThanOrEqualTo(least);
  }
}
