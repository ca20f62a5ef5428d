package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OperatorsCommandTest extends Terminal {
  @Test
  void listsOperatorsWithTheirPorts() {
    assertThat(opflow("operators").out()).containsPattern("(?m)^scale +Scale.* table → table$");
  }

  @Test
  void theReferencePageIsUpToDate() {
    assertThat(PROJECT.resolve("docs/operators.md"))
        .as("run: ./opflow operators --markdown > docs/operators.md")
        .content(UTF_8)
        .isEqualTo(opflow("operators", "--markdown").out());
  }

  @Test
  void describesPortsAndSettingsForScripts() {
    JsonNode split =
        opflow("operators", "--json")
            .json()
            .valueStream()
            .filter(operator -> operator.path("id").asString().equals("split"))
            .findFirst()
            .orElseThrow();

    assertThat(split.at("/ports/outputs/0/type").asString()).isEqualTo("table");
    assertThat(split.path("settings").findValuesAsString("name")).contains("test", "stratify");
  }
}
