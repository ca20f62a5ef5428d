package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.web.protocol.Answer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class ServeCommandTest extends Terminal {
  @Test
  void aBusyPortIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      Answer answer = opflow("serve", "--port", taken.getLocalPort());

      assertThat(answer.status()).isEqualTo(ExitStatus.FAILED);
      assertThat(answer.err()).contains("port " + taken.getLocalPort(), "--port");
    }
  }

  @Test
  void anAllowedFolderMustExist() {
    Answer answer = opflow("--allow", folder.resolve("absent"));

    assertThat(answer.status()).isEqualTo(ExitStatus.INVALID);
    assertThat(answer.err()).contains("--allow takes a folder", "absent");
  }
}
