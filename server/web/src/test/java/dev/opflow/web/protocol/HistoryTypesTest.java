package dev.opflow.web.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.history.History;
import dev.opflow.engine.history.RestoredFlow;
import dev.opflow.engine.history.RunRecord;
import dev.opflow.engine.history.Trend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HistoryTypesTest {
  private static final Path GENERATED = Path.of("../../web-ui/src/history/records.ts");

  @Test
  void theEditorsTypesMatchTheRecords() throws IOException {
    String expected =
        TypeScript.of(History.RunPage.class, RunRecord.class, Trend.class, RestoredFlow.class)
            .replace("web.protocol", "engine.history");
    if (Boolean.getBoolean("opflow.regenerate")) {
      Files.writeString(GENERATED, expected);
    }

    assertThat(GENERATED).content(UTF_8).isEqualTo(expected);
  }
}
