package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.model.Predictor;
import dev.opflow.api.table.Step;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.codec.StoredShapes;
import dev.opflow.engine.json.Json;
import dev.opflow.web.protocol.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What users have stored must open in every later release. The files in {@code format-1} are such
 * files: add to them, and never change one.
 */
class StoredFormatTest extends Terminal {
  private static final Path FIXTURES = Path.of("src/test/resources/format-1");
  private static final Path SHAPES = Path.of("src/test/resources/stored-shapes.txt");
  private static final String FLOW = "every-kind.flow.json";

  /** Networks add in single precision, in an order that depends on the processor. */
  private static final double ROUNDING = 1e-5;

  static List<String> models() throws IOException {
    try (Stream<Path> files = Files.list(FIXTURES.resolve("models"))) {
      return files
          .map(file -> file.getFileName().toString().replace(".opmodel", ""))
          .sorted()
          .toList();
    }
  }

  @Test
  void noStoredRecordChangesUnseen() throws IOException {
    List<String> shapes = StoredShapes.of(Catalog.installed());
    Path today = Files.write(Path.of("target").resolve(SHAPES.getFileName()), shapes);

    assertThat(SHAPES)
        .as(
            "See \"Changing a stored record\" in docs/models.md. Then copy %s over this file",
            today)
        .hasSameTextualContentAs(today);
  }

  @Test
  void everyKindOfStepAndPredictorHasAFixture() throws IOException {
    Set<String> stored = new HashSet<>();
    for (String model : models()) {
      try (ZipFile zip = new ZipFile(FIXTURES.resolve("models/" + model + ".opmodel").toFile())) {
        stored.addAll(
            Json.MAPPER
                .readTree(zip.getInputStream(zip.getEntry("model.json")))
                .findValuesAsString("kind"));
      }
    }

    assertThat(stored)
        .contains("Scoring")
        .containsAll(
            Catalog.installed().all().stream()
                .flatMap(definition -> definition.storedTypes().stream())
                .filter(
                    type ->
                        Step.class.isAssignableFrom(type) || Predictor.class.isAssignableFrom(type))
                .map(Class::getSimpleName)
                .toList());
  }

  @ParameterizedTest
  @MethodSource("models")
  void aStoredModelPredictsAsItDidOnTheCanvas(String model) throws IOException {
    assertClose(predict(FIXTURES, model), predictionsIn(FIXTURES, model));
  }

  @Test
  void aStoredFlowStillRunsAndItsModelsSurviveSaving() throws IOException {
    for (String name : List.of(FLOW, "training.csv", "new.csv")) {
      Files.copy(FIXTURES.resolve(name), folder.resolve(name));
    }

    assertThat(opflow("run", folder.resolve(FLOW), "--json").json().path("problems")).isEmpty();
    // These have one right answer. The other learners may come to learn better.
    for (String model :
        List.of("linear-regressor", "bayes-classifier", "neighbours-classifier", "column-steps")) {
      assertClose(predictionsIn(folder, model), predictionsIn(FIXTURES, model));
    }
    for (String model : models()) {
      assertThat(predict(folder, model)).as(model).isEqualTo(predictionsIn(folder, model));
    }
  }

  private List<String> predict(Path home, String model) throws IOException {
    Path flow =
        file(
            "predict.flow.json",
            """
            {"format": 1, "nodes": {
              "load": {"operator": "load-model"},
              "read": {"operator": "read-file"},
              "predict": {"operator": "predict", "inputs": {"model": "load", "table": "read"}},
              "write": {"operator": "write-file", "inputs": {"table": "predict"}, "settings": {"path": "out.csv"}}}}
            """);
    Answer answer =
        opflow(
            "run",
            flow,
            "--no-cache",
            "--set",
            "load.path=" + home.resolve("models/" + model + ".opmodel").toAbsolutePath(),
            "--set",
            "read.path=" + home.resolve("new.csv").toAbsolutePath());
    assertThat(answer.status()).as(answer.out()).isZero();
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  private static List<String> predictionsIn(Path home, String model) throws IOException {
    return Files.readAllLines(home.resolve("predictions/" + model + ".csv"));
  }

  private static void assertClose(List<String> lines, List<String> expectedLines) {
    String[] cells = String.join(",", lines).split(",", -1);
    String[] expected = String.join(",", expectedLines).split(",", -1);
    assertThat(cells).hasSameSizeAs(expected);
    for (int index = 0; index < cells.length; index++) {
      if (!cells[index].equals(expected[index])) {
        double number = Double.parseDouble(expected[index]);
        assertThat(Double.parseDouble(cells[index]))
            .isCloseTo(number, within(ROUNDING * Math.max(1, Math.abs(number))));
      }
    }
  }
}
