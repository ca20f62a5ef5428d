package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OperatorsCommandTest extends Terminal {
  @Test
  void listsOperatorsWithTheirPorts() {
    assertThat(opflow("operators").out()).containsPattern("(?m)^scale +Scale.* table → table$");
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
