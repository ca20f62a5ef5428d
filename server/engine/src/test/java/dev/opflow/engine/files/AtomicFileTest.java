package dev.opflow.engine.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.settings.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path folder;

  @Test
  void aFileThatComesAndGoesMayAlwaysBeWritten() throws Exception {
    FlowResources resources = new FlowResources(new Workspace(folder), Access.ANYWHERE, folder);
    Path file = folder.toRealPath().resolve("fleeting");
    FutureTask<Void> other =
        new FutureTask<>(
            () -> {
              for (int time = 0; time < 2_000; time++) {
                Files.delete(Files.createFile(file));
              }
              return null;
            });
    Thread.ofPlatform().start(other);

    while (!other.isDone()) {
      assertThat(resources.locate(new OutputFile("fleeting"))).isEqualTo(file);
    }
    other.get();
  }

  @Test
  void writingClearsAwayWhatDeadWritersLeftThereAndNothingOfTheUsers() throws IOException {
    Path orphan = Files.createFile(folder.resolve(".opflow-999999999-0123456789abcdef.tmp"));
    Path living = Files.createFile(folder.resolve(".opflow-" + Leftovers.ownedName() + ".tmp"));
    Path export = Files.createFile(folder.resolve("20270104-0123456789abcdef"));

    AtomicFile.write(folder.resolve("new.csv"), Files::createFile);

    assertThat(orphan).doesNotExist();
    assertThat(living).exists();
    assertThat(export).exists();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFileKeepsItsPermissionsUnlessItBecomesASecret() throws IOException {
    Path file = Files.createFile(folder.resolve("token"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

    AtomicFile.write(file, Files::createFile);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");

    AtomicFile.writeSecret(file, "sesame");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }
}
