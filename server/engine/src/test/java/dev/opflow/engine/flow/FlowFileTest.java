package dev.opflow.engine.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.engine.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowFileTest {
  private static final Path IRIS = Path.of("../../flows/iris.flow.json");

  @Test
  void savingChangesOnlyTheLineOfTheEditedSetting() throws IOException {
    Change change =
        new Change(List.of("nodes", "split", "settings", "test"), Json.valueOrText("0.30"));
    String saved = new String(FlowFile.read(IRIS).edited(List.of(change)).bytes(), UTF_8);
    assertThat(saved)
        .isEqualTo(Files.readString(IRIS).replace("\"test\": 0.2,", "\"test\": 0.30,"));
  }

  @Test
  void aFileSavedOnWindowsIsTheSameFlow() throws IOException {
    String text = "\uFEFF" + Files.readString(IRIS).replace("\n", "\r\n");
    for (var encoding : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      assertThat(FlowFile.parse(text.getBytes(encoding))).isEqualTo(FlowFile.read(IRIS));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          []                                                     | one JSON object
          {"nodes": {}}                                          | lacks "format"
          {"format": 2}                                          | Update Opflow
          {"format": 1, "node": {}}                              | Did you mean "nodes"?
          {"format": 1, "seed": "x"}                             | "seed" must be a whole number, not "x"
          {"format": 1, "seed": 1.5}                             | "seed" must be a whole number, not 1.5
          {"format": 1, "nodes": {"a": 3}}                       | a: The node must be an object
          {"format": 1, "nodes": {"a.b": {"operator": "x"}}}     | a.b: A node's name
          {"format": 1, "format": 1}                             | line 1
          {"format": 1,}                                         | line 1, column 14: Unexpected character '}'.
          {"format": 1, "nodes": {                               | ends too early
          """)
  void aMalformedFileIsExplained(String text, String explanation) {
    assertThatThrownBy(() -> FlowFile.parse(text.getBytes(UTF_8)))
        .isInstanceOf(InvalidFlowException.class)
        .hasMessageContaining(explanation);
  }

  @Test
  void limitsAreStated() {
    assertThatThrownBy(() -> FlowFile.parse("[".repeat(1000).getBytes(UTF_8)))
        .hasMessageContaining("100 deep");
    assertThatThrownBy(() -> FlowFile.parse(new byte[FlowFile.MAX_BYTES + 1]))
        .hasMessageContaining("16 MB");
    String nodes =
        IntStream.rangeClosed(0, 2000)
            .mapToObj("\"n%d\": {}"::formatted)
            .collect(joining(",", "{\"format\": 1, \"nodes\": {", "}}"));
    assertThatThrownBy(() -> FlowFile.parse(nodes.getBytes(UTF_8)))
        .hasMessageContaining("limit is 2000");
  }

  @Property(seed = "11", tries = 2000)
  void aDamagedFileOpensOrIsExplainedWithoutJavaNames(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] bytes = Files.readAllBytes(IRIS);
    byte[] likely = "{}[]\",:.-e09 ntf\\/".getBytes(UTF_8);
    for (int changes = random.nextInt(3); changes >= 0; changes--) {
      bytes[random.nextInt(bytes.length)] =
          random.nextInt(4) == 0 ? (byte) random.nextInt() : likely[random.nextInt(likely.length)];
    }
    try {
      assertThat(FlowFile.parse(bytes).flow().nodes()).hasSizeLessThanOrEqualTo(6);
    } catch (InvalidFlowException invalid) {
      assertThat(invalid.getMessage())
          .doesNotContain("Exception", "Feature", "jackson", "REDACTED")
          .matches("(?s).*[.?]");
    }
  }
}
