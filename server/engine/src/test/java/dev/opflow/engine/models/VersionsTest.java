package dev.opflow.engine.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.model.Provenance;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionsTest {
  private final ModelFiles files = Releases.files(new Releases.First());
  private Path file;

  @BeforeEach
  void choosePlace(@TempDir Path folder) {
    file = folder.resolve("outputs/mass.opmodel");
  }

  @Test
  void goingBackKeepsWhatItReplaces() {
    files.write(file, Releases.model(1));
    files.write(file, Releases.model(2));

    assertThat(files.restore(file, 1).version()).isEqualTo(3);
    assertThat(Releases.factorOf(files.read(file))).isEqualTo(1);
    files.restore(file, 2);
    assertThat(Releases.factorOf(files.read(file))).isEqualTo(2);
    assertThat(numbers()).containsExactly(4, 3, 2, 1);
  }

  @Test
  void anUnchangedModelLeavesTheFileUntouched() throws IOException {
    files.write(file, Releases.model(1).withProvenance(savedAt("2026-01-01T00:00:00Z")));
    byte[] first = Files.readAllBytes(file);

    assertThat(
            files
                .write(file, Releases.model(1).withProvenance(savedAt("2026-01-02T00:00:00Z")))
                .isNew())
        .isFalse();
    assertThat(files.write(file, files.read(file)).isNew()).isFalse();
    assertThat(file).hasBinaryContent(first);
    assertThat(numbers()).containsExactly(1);
  }

  @Test
  void theSameModelRepairsAFileWhoseWeightsAreDamaged() throws IOException {
    files.write(file, Releases.model(0.1));
    String content = Files.readString(file, StandardCharsets.ISO_8859_1);
    Files.writeString(
        file, content.replace("\u0099\u0099\u0099", "abc"), StandardCharsets.ISO_8859_1);

    assertThat(files.write(file, Releases.model(0.1)).isNew()).isTrue();
    assertThatThrownBy(() -> files.restore(file, 1)).hasMessageContaining("damaged");
    assertThat(Releases.factorOf(files.read(file))).isEqualTo(0.1);
  }

  @Test
  void onlyTheLatestVersionsAreKept() {
    IntStream.rangeClosed(1, 23).forEach(factor -> files.write(file, Releases.model(factor)));

    assertThat(numbers()).hasSize(21).startsWith(23).endsWith(3);
    assertThatThrownBy(() -> files.restore(file, 2)).hasMessageContaining("no earlier version 2");
    files.restore(file, 3);
    assertThat(Releases.factorOf(files.read(file))).isEqualTo(3);
  }

  @Test
  void aSaveThatFailsChangesNothing() {
    files.write(file, Releases.model(1));

    assertThatThrownBy(() -> Releases.files().write(file, Releases.model(2)))
        .hasMessageContaining("must be nested");
    assertThat(Releases.factorOf(files.read(file))).isEqualTo(1);
    assertThat(numbers()).containsExactly(1);
  }

  @Test
  void savesAtTheSameTimeLoseNoModelAndAReaderAlwaysFindsAWholeOne() {
    IntStream.range(0, 8)
        .parallel()
        .forEach(
            factor -> {
              files.write(file, Releases.model(factor));
              assertThat(Releases.factorOf(files.read(file))).isBetween(0.0, 7.0);
            });

    assertThat(
            files.versions(file).stream()
                .map(version -> version.header().orElseThrow().fingerprint()))
        .hasSize(8)
        .doesNotHaveDuplicates();
  }

  private List<Integer> numbers() {
    return files.versions(file).stream().map(ModelVersion::number).toList();
  }

  private static Optional<Provenance> savedAt(String time) {
    return Optional.of(new Provenance("Mass", "learn", 42, List.of(), time, "1.0", "25"));
  }
}
