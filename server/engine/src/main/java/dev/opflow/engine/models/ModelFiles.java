package dev.opflow.engine.models;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.ModelStore;
import dev.opflow.api.model.Provenance;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.files.FileFailure;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.ZipException;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads and writes model files. Whatever cannot be done throws a {@link ProblemException} that says
 * why. The caller sees to it that the paths may be used.
 */
public final class ModelFiles {
  /** How many earlier versions of a file are kept. */
  public static final int KEPT_VERSIONS = 20;

  private final Supplier<Codec> codec;

  /** Model files whose records the codec of the moment knows. */
  public ModelFiles(Supplier<Codec> codec) {
    this.codec = codec;
  }

  /** The model in a file. */
  public Model read(Path file) {
    return open(
        file,
        archive -> {
          Optional<Provenance> provenance = archive.header().provenance();
          Model model = codec.get().read(archive.document(), Model.class);
          if (archive.isEdited()) {
            throw new ProblemException(
                "It was changed after it was saved, so its parts may not fit each other. Save it again, or go back to an earlier version.");
          }
          return model.withProvenance(provenance);
        });
  }

  /** What a file says of itself. The weights are neither read nor checked. */
  public ModelHeader header(Path file) {
    return open(file, ModelArchive::header);
  }

  /**
   * Saves a model atomically, less what it notes of single training rows, and keeps what the file
   * held as an earlier version. A file that has this very model already is left untouched.
   */
  public ModelStore.Saved write(Path file, Model model) {
    Model discreet = Discretion.of(model);
    ModelHeader header = ModelHeader.of(discreet);
    return replace(
        file,
        header.fingerprint(),
        temporary ->
            ModelArchive.write(
                temporary, header, codec.get().write(discreet.withProvenance(Optional.empty()))));
  }

  /** What the file holds, if it exists, and then its earlier versions, the latest first. */
  public List<ModelVersion> versions(Path file) {
    Versions versions = new Versions(file);
    try {
      List<ModelVersion> found = new ArrayList<>();
      if (Files.exists(file)) {
        found.add(new ModelVersion(versions.current(), true, headerIfAny(file)));
      }
      for (int number : versions.earlier().reversed()) {
        found.add(new ModelVersion(number, false, headerIfAny(versions.placeOf(number))));
      }
      return found;
    } catch (IOException failure) {
      throw cannot("read", file, asSentence(failure));
    }
  }

  /** Goes back to an earlier version, by saving it anew. What the file held is kept as well. */
  public ModelStore.Saved restore(Path file, int number) {
    Path kept = new Versions(file).placeOf(number);
    if (!Files.exists(kept)) {
      throw new ProblemException(
          "The model file \"%s\" has no earlier version %d. The last %d are kept."
              .formatted(file.getFileName(), number, KEPT_VERSIONS));
    }
    var _ = read(kept); // A model that works must not give way to one that cannot be opened.
    return replace(file, header(kept).fingerprint(), temporary -> Files.copy(kept, temporary));
  }

  private ModelStore.Saved replace(Path file, String fingerprint, Resources.Writer content) {
    try {
      Versions versions = new Versions(file);
      boolean isNew = !holds(file, fingerprint);
      int number = isNew ? versions.replace(content) : versions.current();
      return new ModelStore.Saved(number, isNew, Files.size(file));
    } catch (IOException failure) {
      throw cannot("written", file, asSentence(failure));
    } catch (ProblemException problem) {
      throw cannot("written", file, problem.getMessage());
    }
  }

  /** Whether the file has that model, and has it whole. */
  private static boolean holds(Path file, String fingerprint) {
    try {
      return open(
          file,
          archive -> {
            boolean isSame =
                archive.header().fingerprint().equals(fingerprint) && !archive.isEdited();
            if (isSame) {
              var _ = archive.document();
            }
            return isSame;
          });
    } catch (ProblemException _) {
      return false;
    }
  }

  private Optional<ModelHeader> headerIfAny(Path file) {
    try {
      return Optional.of(header(file));
    } catch (ProblemException _) {
      return Optional.empty();
    }
  }

  private interface Reading<T> {
    T from(ModelArchive archive) throws IOException;
  }

  private static <T> T open(Path file, Reading<T> reading) {
    try (ModelArchive archive = new ModelArchive(file)) {
      return reading.from(archive);
    } catch (ProblemException problem) {
      throw cannot("read", file, problem.getMessage());
    } catch (ZipException | EOFException | RuntimeException _) {
      throw cannot(
          "read",
          file,
          "It is damaged, cut short, or not a model file. Copy or save it again, or go back to an earlier version.");
    } catch (IOException failure) {
      throw cannot("read", file, asSentence(failure));
    }
  }

  private static String asSentence(IOException failure) {
    return StringUtils.capitalize(FileFailure.reason(failure)) + ".";
  }

  private static ProblemException cannot(String be, Path file, String why) {
    return new ProblemException(
        "The model file \"%s\" cannot be %s. %s".formatted(file.getFileName(), be, why));
  }
}
