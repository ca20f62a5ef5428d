package dev.opflow.engine.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.plain.Fingerprint;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFormatTest {
  private final ModelFiles files = Releases.files(new Releases.First());
  private Path file;

  @BeforeEach
  void save(@TempDir Path folder) {
    file = folder.resolve("mass.opmodel");
    files.write(file, Releases.model(0.1));
  }

  @Test
  void everyNumberComesBackExactlyHoweverItIsPacked() {
    double[][] factors = {
      {},
      {0.5, -0.0, Double.NaN, Double.NEGATIVE_INFINITY},
      {0.1, Double.MIN_VALUE, Double.MAX_VALUE}
    };
    int[][] places = {
      {},
      {-128, 127},
      {128},
      {-129},
      {-32_768, 32_767},
      {32_768},
      {Integer.MIN_VALUE, Integer.MAX_VALUE}
    };
    for (int index = 0; index < places.length; index++) {
      Predictor saved =
          new Releases.First.Weights(
              factors[index % factors.length], places[index], Releases.First.Unit.GRAM);
      files.write(file, Releases.model(saved));

      assertThat(Fingerprint.of(files.read(file).predictor())).isEqualTo(Fingerprint.of(saved));
    }
  }

  @Test
  void aLaterReleaseReadsWhatWasRenamedAndFillsInWhatWasAdded() {
    Releases.Second.Scales read =
        (Releases.Second.Scales) Releases.files(new Releases.Second()).read(file).predictor();

    assertThat(read.gains()).containsExactly(0.1);
    assertThat(read.tare()).isEqualTo(0.5);
    assertThat(read.unit()).isEqualTo(Releases.Second.Measure.GRAMS);
  }

  @Test
  void aFileOfALaterVersionOfTheOperatorIsRefused() {
    Predictor later =
        new Releases.Second.Scales(0, new double[1], new int[1], Releases.Second.Measure.OUNCE);
    Releases.files(new Releases.Second()).write(file, Releases.model(later));

    assertRefused(files, "version 2 of the operator \"weigh\", and version 1 is installed");
  }

  @Test
  void aComponentThatIsNotKnownIsNeverPassedOver() {
    assertRefused(Releases.files(new Releases.Careless()), "It holds \"unit\"");
  }

  @Test
  void aMissingPluginIsNamedAndTheHeaderNeedsNone() {
    assertRefused(Releases.files(), "needs the operator \"weigh\", which is not installed");
    assertThat(Releases.files().header(file).label()).isEqualTo("y");
  }

  @Test
  void aNewerFormatIsRefusedBeforeAnythingElseIsLookedAt() throws IOException {
    edit("header.json", _ -> "{\"format\": 2, \"label\": [1]}");

    assertRefused(files, "saved by a newer Opflow, in format 2");
  }

  @Test
  void aPartThatUnpacksPastItsLimitIsRefusedUnread() throws IOException {
    edit("header.json", _ -> " ".repeat(17_000_000));

    assertRefused(files, "header.json has 17 MB, and the limit is 16 MB");
  }

  @Test
  void anArrayCannotClaimMoreThanTheFileHas() throws IOException {
    edit("model.json", json -> json.replace("[\"f64\",0,1]", "[\"f64\",0,2000000000]"));

    assertRefused(files, "damaged");
  }

  @Test
  void anEditedModelIsRefusedWhenItIsOpenedAndSavingMendsIt() throws IOException {
    edit("model.json", json -> json.replace("[\"f64\",0,1]", "[]"));

    assertRefused(files, "changed after it was saved");
    files.write(file, Releases.model(0.1));
    assertThat(((Releases.First.Weights) files.read(file).predictor()).factors())
        .containsExactly(0.1);
  }

  @Test
  void anotherKindOfFileIsRefused() throws IOException {
    Files.writeString(file, "x,y\n1,2\n");
    assertRefused(files, "not a model file");
    Files.delete(file);
    assertRefused(files, "It does not exist.");
  }

  @Test
  void aFileThatIsCutShortAnywhereIsRefused() throws IOException {
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length += 3) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertRefused(files, "damaged, cut short");
    }
  }

  @Test
  void changedBytesGiveTheSameModelOrAClearMessage() throws IOException {
    byte[] whole = Files.readAllBytes(file);
    String fingerprint = files.read(file).fingerprint();
    SplittableRandom random = new SplittableRandom(7);
    int refusals = 0;
    for (int attempt = 0; attempt < 1_500; attempt++) {
      byte[] changed = whole.clone();
      random
          .ints(random.nextInt(1, 4), 0, whole.length)
          .forEach(at -> changed[at] = (byte) random.nextInt());
      Path copy = Files.write(file.resolveSibling(attempt + ".opmodel"), changed);
      try {
        assertThat(files.read(copy).fingerprint()).isEqualTo(fingerprint);
      } catch (ProblemException problem) {
        assertThat(problem.getMessage()).containsAnyOf("damaged", "too large");
        refusals++;
      }
    }
    assertThat(refusals).isGreaterThan(1_000);
  }

  private void edit(String part, UnaryOperator<String> change) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(file)) {
      Files.write(
          zip.getPath(part), change.apply(Files.readString(zip.getPath(part))).getBytes(UTF_8));
    }
  }

  private void assertRefused(ModelFiles reader, String why) {
    assertThatThrownBy(() -> reader.read(file))
        .isInstanceOf(ProblemException.class)
        .hasMessageContainingAll("\"mass.opmodel\"", why);
  }
}
