package dev.opflow.web.serving;

import dev.opflow.api.model.Model;
import dev.opflow.api.model.ModelStore;
import dev.opflow.api.settings.InputFile;
import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.files.AtomicFile;
import dev.opflow.engine.files.FlowResources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Loads the files of the models folder. It keeps a copy of each that is served, for a start at
 * which the file itself is damaged.
 */
final class VersionLoader {
  private static final String FOLDER = "models";

  private final Engine engine;
  private final Executor threads;
  private final NamedModels files;
  private final NamedModels copies;

  /** While it stays the same, reading the file again would give the same. */
  record Stamp(long size, FileTime modified, @Nullable Object key, Catalog plugins) {}

  /** A loader whose models answer on those threads. */
  VersionLoader(Engine engine, Executor threads) {
    this.engine = engine;
    this.threads = threads;
    files = new NamedModels(engine.workspace().root().resolve(FOLDER));
    copies = new NamedModels(engine.workspace().internal().resolve("served"));
  }

  /** The file of a name, from the workspace's root. */
  static String pathOf(String name) {
    return FOLDER + "/" + name + ModelStore.ENDING;
  }

  Set<String> names() throws IOException {
    return files.names();
  }

  Set<String> namesOfCopies() throws IOException {
    return copies.names();
  }

  Stamp stampOf(String name) throws IOException {
    BasicFileAttributes file = Files.readAttributes(files.fileOf(name), BasicFileAttributes.class);
    return new Stamp(file.size(), file.lastModifiedTime(), file.fileKey(), engine.catalog());
  }

  Version load(String name) {
    try (FlowResources resources = engine.resources(engine.workspace().root())) {
      return read(name, resources.find(new InputFile(pathOf(name))).getFirst());
    }
  }

  Optional<Version> loadCopy(String name) {
    try {
      return Optional.of(read(name, copies.fileOf(name)));
    } catch (RuntimeException | LinkageError | OutOfMemoryError | StackOverflowError _) {
      return Optional.empty();
    }
  }

  void keepCopy(String name, Stamp loaded) {
    try {
      AtomicFile.replace(
          copies.fileOf(name),
          temporary -> {
            Files.copy(files.fileOf(name), temporary, StandardCopyOption.COPY_ATTRIBUTES);
            if (!loaded.equals(stampOf(name))) {
              throw new IOException("the file has changed since it was loaded");
            }
          });
    } catch (IOException _) {
      // The model is served all the same, as from a workspace that may only be read.
    }
  }

  void dropCopy(String name) {
    try {
      Files.deleteIfExists(copies.fileOf(name));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Version read(String name, Path file) {
    Model model = engine.modelFiles().read(file);
    int number = engine.modelFiles().versions(files.fileOf(name)).getFirst().number();
    return Version.of(number, file.toFile().lastModified(), model, threads);
  }
}
