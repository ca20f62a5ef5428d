package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest extends Terminal {
  static Set<String> commands() {
    return new CommandLine(Main.class).getSubcommands().keySet();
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
