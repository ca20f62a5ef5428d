package dev.opflow.web.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.python.PythonScript;
import dev.opflow.web.report.ReportContent;
import dev.opflow.web.serving.ServedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ProtocolTypesTest {
  private static final Path GENERATED = Path.of("../../web-ui/src/connection/protocol.ts");

  @Test
  void theEditorsTypesMatchTheRecords() throws IOException {
    String expected =
        TypeScript.of(
            Call.class, Event.class, ServedModel.class, ReportContent.class, PythonScript.class);
    if (Boolean.getBoolean("opflow.regenerate")) {
      Files.writeString(GENERATED, expected);
    }
    assertThat(GENERATED).content(UTF_8).isEqualTo(expected);
  }
}
