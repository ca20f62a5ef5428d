package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.json.Json;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ModelVersionsTest extends RunningServer {
  @Test
  void aFileThatIsNoModelIsListedAsUnreadableAndNeverRestored() throws Exception {
    Path versions = Files.createDirectories(workspace.resolve("outputs/.versions/a.opmodel"));
    Files.writeString(versions.resolve("4.opmodel"), "not a model");

    JsonNode listed =
        Json.MAPPER.readTree(send(authorised("/api/model-versions?path=outputs/a.opmodel")).body());
    assertThat(listed.at("/versions/0/number").asInt()).isEqualTo(4);
    assertThat(listed.at("/versions/0/readable").asBoolean()).isFalse();
    assertThat(restore("outputs/a.opmodel", "4").body()).contains("damaged");
    assertThat(workspace.resolve("outputs/a.opmodel")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "../a.opmodel, 1, Choose a path in the workspace",
    "data/small.csv, 1, not the name of a model file",
    "outputs/a.opmodel, latest, no earlier version"
  })
  void refusesWhatIsNoVersionOfAModelInTheWorkspace(String path, String version, String reason)
      throws Exception {
    HttpResponse<String> answer = restore(path, version);

    assertThat(answer.statusCode()).isEqualTo(400);
    assertThat(answer.body()).contains(reason);
  }

  private HttpResponse<String> restore(String path, String version) throws Exception {
    return send(
        authorised("/api/model-versions/restore?path=%s&version=%s".formatted(path, version))
            .POST(HttpRequest.BodyPublishers.noBody()));
  }
}
