package dev.opflow.data.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Operator;
import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** H2 stands for any further database. Unlike our two, it commits when a table is created. */
class PluginDriverTest {
  @TempDir Path folder;

  private void installDriver() throws IOException, URISyntaxException {
    Path jar =
        Path.of(org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Files.copy(jar, Files.createDirectories(folder.resolve("plugins")).resolve("h2.jar"));
  }

  private Trial trial(Operator<?> operator, String table) {
    return Trial.of(operator)
        .setting("system", "other")
        .setting("address", "jdbc:h2:" + folder.resolve("shop"))
        .setting("table", table)
        .in(folder);
  }

  @Test
  void aDriverInThePluginsFolderReadsAndWrites() throws Exception {
    Table table = RandomTables.of(2, 500);
    Trial write = trial(new WriteDatabase(), "t").input(table);
    assertThatThrownBy(write::run).hasMessageContainingAll("\"jdbc:h2:\"", "plugins folder");
    installDriver();
    write.run();
    assertThatThrownBy(write.setting("ifExists", "replace-table")::run)
        .hasMessageContaining("would lose it");
    write.setting("ifExists", "replace-rows").run();
    Table read = trial(new ReadDatabase(), "t").run().table();
    assertThat(read.schema()).isEqualTo(table.schema());
    assertThat(RandomTables.rows(read)).isEqualTo(RandomTables.rows(table));
  }
}
