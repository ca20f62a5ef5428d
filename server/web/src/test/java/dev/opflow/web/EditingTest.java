package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.engine.flow.FlowFile;
import dev.opflow.web.protocol.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EditingTest extends RunningServer {
  @Test
  void anEditThatIsNumberedFromZeroIsRefusedAndNotTakenForARepeat() throws Exception {
    SocketClient client = open(FLOW, "tab");
    Request.Edit edit = new Request.Edit(0, client.edit("name", "Other").changes());

    assertThat(client.refusal(edit)).contains("starts at 1");
  }

  @Test
  void anEditIsOnDiskWhenItIsAcknowledgedAndReachesEveryTab() throws IOException {
    SocketClient author = open(FLOW, "author");
    SocketClient watcher = open(FLOW, "watcher");
    author.ask(author.edit("seed", "7"));
    assertThat(saved().flow().seed()).isEqualTo(7);
    assertThat(watcher.latest("Edited").at("/changes/0/value").asInt()).isEqualTo(7);
  }

  @Test
  void anEditIsAnsweredWithItsProblemsAndTheirFixes() throws IOException {
    SocketClient client = open(FLOW, "tab");
    client.ask(client.edit("nodes/read/settings/pth", "x"));
    JsonNode problem = client.await("read", "not-ready").at("/problems/0");
    assertThat(problem.path("setting").asString()).isEqualTo("pth");
    assertThat(problem.at("/fix/label").asString()).contains("path");
    assertThat(client.await("slow", "not-ready").path("problems")).isEmpty();
    client.ask(client.edit("nodes/read/settings/pth", "null"));
    client.await("slow", "ready");
  }

  @Test
  void anEditThatWouldBreakTheFileIsRefusedWhole() throws IOException {
    SocketClient client = open(FLOW, "tab");
    String before = Files.readString(workspace.resolve(FLOW));
    assertThat(client.refusal(client.edit("nodes/gone/settings/x", "1"))).contains("operator");
    assertThat(workspace.resolve(FLOW)).hasContent(before);
  }

  @Test
  void anEditThatIsSentAgainAfterReconnectingIsMadeOnce() throws IOException {
    SocketClient first = open(FLOW, "tab");
    Request.Edit edit = first.edit("seed", "7");
    first.ask(edit);
    first.disconnect();
    SocketClient other = open(FLOW, "other");
    other.ask(other.edit("seed", "8"));

    SocketClient again = open(FLOW, "tab");
    again.ask(edit);
    assertThat(again.latest("Snapshot").path("lastSequence").asLong()).isEqualTo(edit.sequence());
    assertThat(saved().flow().seed()).isEqualTo(8);
  }

  @Test
  void aChangeOnDiskIsKeptAndShown() throws IOException {
    SocketClient client = open(FLOW, "tab");
    Files.writeString(
        workspace.resolve(FLOW),
        Files.readString(workspace.resolve(FLOW)).replace("Small", "By hand"));
    client.ask(client.edit("seed", "7"));
    assertThat(client.latest("Snapshot").at("/document/name").asString()).isEqualTo("By hand");
    assertThat(saved().flow().name()).isEqualTo("By hand");
  }

  @Test
  void aBrokenFileOnDiskIsNotOverwritten() throws IOException {
    SocketClient client = open(FLOW, "tab");
    Files.writeString(workspace.resolve(FLOW), "{\"format\": 1, half written");
    assertThat(client.latest("Unreadable").path("message").asString()).contains("line 1");
    assertThat(client.refusal(client.edit("seed", "7"))).contains("not saved");
    assertThat(workspace.resolve(FLOW)).content().endsWith("half written");
  }

  @Test
  void anExampleIsUntouchedUntilItIsEdited() throws IOException {
    SocketClient client = open("iris.flow.json", "tab");
    client.ask(client.edit("seed", "7"));

    assertThat(client.ask(new Request.ListFlows()).path("untouched").toString())
        .contains("\"wine.flow.json\"")
        .doesNotContain("\"iris.flow.json\"");
  }

  @Test
  void flowsAreCreatedRenamedDeletedAndRestoredWithoutReplacingAnother() throws IOException {
    SocketClient client = connect();
    String created =
        client
            .ask(new Request.CreateFlow("Iris", Optional.of("iris.flow.json")))
            .path("file")
            .asString();
    assertThat(created).isEqualTo("iris-2.flow.json");
    String renamed =
        client.ask(new Request.RenameFlow(created, "My / flowers")).path("file").asString();
    assertThat(FlowFile.read(workspace.resolve(renamed)).flow().name()).isEqualTo("My / flowers");

    String trashed = client.ask(new Request.DeleteFlow(renamed)).path("file").asString();
    assertThat(workspace.resolve(renamed)).doesNotExist();
    assertThat(client.ask(new Request.ListFlows()).at("/trash/0/name").asString())
        .isEqualTo("My / flowers");
    assertThat(client.ask(new Request.RestoreFlow(trashed)).path("file").asString())
        .isEqualTo(renamed);
    assertThat(FlowFile.read(workspace.resolve(renamed)).flow().nodes())
        .isEqualTo(FlowFile.read(workspace.resolve("iris.flow.json")).flow().nodes());
  }

  @Test
  void theExamplesAreCopiedIntoANewWorkspaceOnly() throws IOException {
    Files.delete(workspace.resolve("iris.flow.json"));
    stop();
    start();
    assertThat(workspace.resolve("wine.flow.json")).exists();
    assertThat(workspace.resolve("iris.flow.json")).doesNotExist();
  }

  @Test
  void aFirstStartThatIsCutShortIsFinishedByTheNext() throws IOException {
    stop();
    workspace = Files.createDirectories(folder.resolve("second"));
    Path obstacle = Files.createFile(workspace.resolve("data"));
    assertThatThrownBy(this::start).isInstanceOf(IOException.class);
    Files.delete(obstacle);
    Files.write(workspace.resolve(FLOW), FlowFile.empty("Copied by then").bytes());

    start();

    assertThat(workspace.resolve("wine.flow.json")).exists();
    assertThat(workspace.resolve("data/iris.csv")).exists();
  }

  private FlowFile saved() {
    return FlowFile.read(workspace.resolve(FLOW));
  }
}
