package dev.opflow.web.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFoldersTest {
  @TempDir Path root;

  @Test
  void onlyFilesThatAFlowMightReadAreListed() throws IOException {
    for (String name :
        List.of("data/b.csv", "data/a/c.csv", "data/README.md", "models/.versions/1.opmodel")) {
      Files.createDirectories(root.resolve(name).getParent());
      Files.createFile(root.resolve(name));
    }
    Files.createSymbolicLink(root.resolve("data/folder"), root.resolve("data/a"));
    Files.createSymbolicLink(root.resolve("data/broken.csv"), root.resolve("gone.csv"));

    assertThat(DataFolders.list(root).paths()).containsExactly("data/a/c.csv", "data/b.csv");
  }
}
