package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest extends Terminal {
  static List<String> commands() {
    return List.of(
        "serve", "run", "check", "export", "predict", "operators", "new-plugin", "completion");
  }

  @Test
  void theHelpAndASlipOfTheFingerLeadToEveryCommand() {
    assertThat(opflow("--help").out()).contains(commands());
    assertThat(opflow("perdict").err()).contains("Did you mean", "predict");
  }

  @ParameterizedTest
  @MethodSource("commands")
  void eachCommandShowsAnExampleOfItself(String command) {
    Answer answer = opflow(command, "--help");

    assertThat(answer.status()).isEqualTo(ExitStatus.DONE);
    assertThat(answer.out()).containsPattern("(?s)\nExample.*opflow " + command + "(?! --help)");
  }

  @Test
  void completionKnowsEveryCommand() {
    assertThat(opflow("completion").out()).contains(commands()).contains("--no-cache");
  }
}
