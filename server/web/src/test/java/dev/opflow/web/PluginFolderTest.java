package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.web.protocol.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the server tells of the plugins folder, and that it never writes there. */
class PluginFolderTest extends RunningServer {
  @Test
  void anOpenTabHearsOfAJarThatComes() throws IOException {
    SocketClient client = connect();
    assertThat(client.latest("Welcome").path("plugins")).isEmpty();

    Files.writeString(workspace.resolve("plugins/bad.jar"), "?");

    JsonNode plugin = client.next(event -> SocketClient.is(event, "Welcome")).at("/plugins/0");
    assertThat(plugin.path("jar").asString()).isEqualTo("bad.jar");
    assertThat(plugin.path("problem").asString()).startsWith("It is not a jar");
  }

  @Test
  void neitherAFlowNorItsNameLeadsIntoTheFolder() throws IOException {
    SocketClient client = open(FLOW, "tab");
    client.ask(client.edit("nodes/slow/operator", "write-file"));
    for (String path : List.of("plugins/a.csv", "outputs/../plugins/a.csv", "Plugins/a.csv")) {
      client.ask(client.edit("nodes/slow/settings/path", path));
      assertThat(client.refusal(new Request.Start(List.of("slow")))).contains("does not write");
    }
    client.ask(new Request.ImportFlow("plugins/a.jar", "{\"format\": 1}"));
    client.ask(new Request.CreateFlow("plugins/a.jar", Optional.empty()));
    client.ask(new Request.RenameFlow(FLOW, "plugins/a.jar"));

    assertThat(workspace.resolve("plugins")).isEmptyDirectory();
  }
}
