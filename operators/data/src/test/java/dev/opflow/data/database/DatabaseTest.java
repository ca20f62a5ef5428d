package dev.opflow.data.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Workers;
import dev.opflow.data.Stopping;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.node.NodeContext;
import dev.opflow.engine.node.Surroundings;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
  @TempDir Path folder;

  private static Trial read(String settings) {
    return Trial.of(new ReadDatabase()).settings("{table: 't'}").settings(settings);
  }

  private static Trial readFrom(ServerSocket server) {
    return read("{host: '127.0.0.1', database: 'd', user: 'u'}")
        .setting("port", server.getLocalPort());
  }

  private void runOnServer(Trial trial) throws IOException {
    Workspace workspace = new Workspace(Files.createDirectories(folder.resolve("workspace")));
    try (FlowResources resources =
        new FlowResources(workspace, Access.confinedTo(workspace, List.of()), workspace.root())) {
      Record settings = trial.definition().form().bind(trial.settings()).settings().orElseThrow();
      NodeContext.run(
          trial.definition(),
          settings,
          trial.inputs(),
          Surroundings.withoutFlow(1, Workers.SERIAL, resources));
    }
  }

  @Test
  void planningConnectsToNothingAndAStopEndsASilentConnection() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      silent.setSoTimeout(50);
      assertThat(readFrom(silent).plan().problems()).isEmpty();
      assertThatThrownBy(silent::accept).isInstanceOf(SocketTimeoutException.class);
      Stopping.assertStopsSoon(readFrom(silent));
    }
  }

  @Test
  void aServerOpensNoDatabaseOutsideItsWorkspace() throws IOException {
    Trial write =
        Trial.of(new WriteDatabase())
            .settings("{system: 'sqlite', table: 't'}")
            .input(Tables.of("n", "1"));
    assertThatThrownBy(() -> runOnServer(write.setting("file", "../a.db")))
        .hasMessageContaining("does not write");
    assertThatThrownBy(() -> runOnServer(write.setting("file", "plugins/a.jar")))
        .hasMessageContaining("does not write");
    assertThat(folder.resolve("a.db")).doesNotExist();
    write.setting("file", "a.db").in(folder).run();
    assertThatThrownBy(() -> runOnServer(read("{system: 'sqlite', file: '../a.db'}")))
        .hasMessageContaining("does not read");
    Trial byAddress =
        read("{system: 'other'}").setting("address", "jdbc:sqlite:" + folder.resolve("a.db"));
    assertThatThrownBy(() -> runOnServer(byAddress))
        .hasMessageContaining("a server takes none from a flow");
    assertThatThrownBy(() -> runOnServer(read("{system: 'other', addressVariable: 'PATH'}")))
        .hasMessageContaining("OPFLOW_SECRET_");
  }

  @Test
  void noSettingSlipsAnOptionIntoAnAddress() {
    assertThat(
            read("{host: '127.0.0.1/d?sslkey=key', database: 'd', user: 'u'}")
                .plan()
                .problems()
                .getFirst())
        .hasMessageContaining("alone");
    Optional<String> none = Optional.empty();
    Database database =
        new Database(
            Engine.POSTGRESQL,
            Optional.of("db.invalid"),
            1,
            Optional.of("d?sslkey=key"),
            none,
            none,
            Optional.of("u"),
            none,
            Optional.empty());
    Address address =
        database.locate(
            () -> folder, new FlowResources(new Workspace(folder), Access.ANYWHERE, folder));
    assertThat(address.url()).isEqualTo("jdbc:postgresql://db.invalid:1/d%3Fsslkey%3Dkey");
    assertThat(address.options()).containsEntry("sslmode", "verify-full");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:x://h/d?user=u&password=hunter2",
        "jdbc:x://u:hunter2@h/d",
        "jdbc:x://h;PWD=hunter2;a=b",
        "jdbc:oracle:thin:u/hunter2@h"
      })
  void aPasswordInAFlowIsRefusedAndNeverQuoted(String url) {
    assertThat(read("{system: 'other'}").setting("address", url).plan().problems().getFirst())
        .hasMessageContaining("holds a password")
        .hasMessageNotContaining("hunter2");
    assertThat(
            new Address(Engine.OTHER, url, new Properties())
                .withoutSecrets("bad hunter2 in " + url))
        .isEqualTo("bad ••• in •••");
  }
}
