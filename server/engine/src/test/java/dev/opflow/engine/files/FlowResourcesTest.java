package dev.opflow.engine.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlowResourcesTest {
  @TempDir Path folder;
  private Path root;
  private FlowResources confined;

  @BeforeEach
  void confine() throws IOException {
    root = Files.createDirectories(folder.resolve("workspace"));
    Path allowed = Files.createDirectories(folder.resolve("allowed"));
    Workspace workspace = new Workspace(root);
    confined = new FlowResources(workspace, Access.confinedTo(workspace, List.of(allowed)), root);
  }

  @Test
  void operatorsCanTellAServerFromTheCommandLine() {
    assertThat(confined.isConfined()).isTrue();
    assertThat(new FlowResources(new Workspace(root), Access.ANYWHERE, root).isConfined())
        .isFalse();
  }

  @Test
  void noPathOrLinkLeadsAWriterOutOrIntoThePlugins() throws IOException {
    Files.createSymbolicLink(root.resolve("up"), folder);
    Files.createSymbolicLink(root.resolve("dangling.csv"), folder.resolve("a.csv"));
    for (String path :
        List.of(
            "../a.csv",
            folder + "/a.csv",
            "up/a.csv",
            "absent/../up/a.csv",
            "dangling.csv",
            "plugins/a.jar",
            "data/../plugins/a.jar",
            ".opflow/token")) {
      assertThatThrownBy(() -> write(path, "x"), path).isInstanceOf(ProblemException.class);
    }
    assertThat(folder.resolve("a.csv")).doesNotExist();
    assertThat(root.resolve("plugins")).doesNotExist();
  }

  @Test
  void anAllowedFolderIsWrittenAndMissingFoldersAreMade() {
    write("../allowed/new/a.csv", "x");
    assertThat(confined.find(new InputFile("../allowed/new/a.csv")).getFirst()).hasContent("x");
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() {
    write("a.csv", "old");
    assertThatThrownBy(
            () ->
                confined.write(
                    new OutputFile("a.csv"),
                    temporary -> {
                      Files.writeString(temporary, "half");
                      throw new IOException("No space left on device");
                    }))
        .hasMessage("The file \"a.csv\" cannot be written: no space left on device.");
    assertThat(root.resolve("a.csv")).hasContent("old");
    assertThat(root.toFile().list()).containsExactly("a.csv");
  }

  @Test
  void aPrivateFileStaysPrivateWhenItIsReplaced() throws IOException {
    write("a.csv", "old");
    Files.setPosixFilePermissions(
        root.resolve("a.csv"), PosixFilePermissions.fromString("rw-------"));
    write("a.csv", "new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve("a.csv"))))
        .isEqualTo("rw-------");
  }

  @Test
  void aGlobFindsLikeFilesInOrderAndANameWithBracketsIsItself() {
    List.of("d/b.csv", "d/a.csv", "d/.hidden.csv", "d/~$a.csv", "d/c.txt", "d/a[1].txt")
        .forEach(path -> write(path, ""));
    assertThat(confined.find(new InputFile("d/*.csv")))
        .extracting(file -> file.getFileName().toString())
        .containsExactly("a.csv", "b.csv");
    assertThat(confined.find(new InputFile("d/a[1].txt")))
        .containsExactly(root.resolve("d/a[1].txt"));
    assertThatThrownBy(() -> confined.find(new InputFile("d/*.xlsx")))
        .hasMessageContaining("No file matches");
  }

  @Test
  void theServerReadsOnlyTheVariablesSetAsideForIt() {
    assertThatThrownBy(() -> confined.secret("PATH")).hasMessageContaining("OPFLOW_SECRET_");
    assertThat(new FlowResources(new Workspace(root), Access.ANYWHERE, root).secret("PATH"))
        .isEqualTo(System.getenv("PATH"));
  }

  @Test
  void temporaryFilesGoAtTheEndOrElseOnceTheirProcessIsDead() throws IOException {
    Path own = confined.scratchFolder();
    Path orphan = Files.createDirectories(own.resolveSibling("999999999-0123456789abcdef"));
    Leftovers.removeFrom(own.getParent());
    assertThat(orphan).doesNotExist();
    assertThat(own).exists();
    confined.close();
    assertThat(own).doesNotExist();
  }

  private void write(String path, String content) {
    confined.write(new OutputFile(path), temporary -> Files.writeString(temporary, content));
  }
}
