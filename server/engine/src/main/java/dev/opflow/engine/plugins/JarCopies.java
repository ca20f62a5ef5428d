package dev.opflow.engine.plugins;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.engine.files.FileDigests;
import dev.opflow.engine.files.FileFailure;
import dev.opflow.engine.files.FlowResources;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipException;

/**
 * Opens private copies of jars. Classes load on first use, so an old plan needs the old file; and
 * Windows would not let the user replace a jar that is open.
 */
final class JarCopies implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();

  private final FlowResources resources;
  private final Path notes;
  private final FileDigests digests = new FileDigests();

  /**
   * A jar lives as long as anything refers to one of its classes. If it is put back meanwhile, it
   * gets the same classes again, and so fits the results that are still in memory.
   */
  private final Cache<String, PluginJar> alive =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

  private int copies;

  /** The file cannot be read whole just now, as when another program is still writing it. */
  static final class IncompleteException extends Exception {
    IncompleteException(String reason) {
      super(reason);
    }
  }

  JarCopies(FlowResources resources, Path notes) {
    this.notes = notes;
    this.resources = resources;
  }

  /** A hash of a jar as it is now. It is quick while the file is untouched. */
  String digest(Path jar) throws IncompleteException {
    try {
      return digests.of(List.of(jar), Workers.SERIAL);
    } catch (ProblemException unreadable) {
      throw new IncompleteException(unreadable.getMessage());
    }
  }

  /** The jar that had this digest a moment ago. */
  PluginJar open(Path jar, String digest) throws IncompleteException {
    PluginJar opened = alive.getIfPresent(digest);
    if (opened == null) {
      opened = copy(jar, digest);
      alive.put(digest, opened);
    }
    return opened;
  }

  @Override
  public void close() {
    alive.asMap().values().forEach(PluginJar::close);
    resources.close();
  }

  private PluginJar copy(Path jar, String digest) throws IncompleteException {
    Path copy = resources.scratchFolder().resolve(++copies + ".jar");
    boolean kept = false;
    // Unlike a copy from path to path, a stream never locks the original.
    try (InputStream content = Files.newInputStream(jar)) {
      Files.copy(content, copy);
      if (!digest(jar).equals(digest)) {
        throw new IncompleteException("It is still being written.");
      }
      PluginJar opened = new PluginJar(copy, digest, notes.resolve(jar.getFileName() + ".json.gz"));
      CLEANER.register(opened, () -> delete(copy));
      kept = true;
      return opened;
    } catch (ZipException _) {
      throw new IncompleteException("It is not a jar, or not a whole one.");
    } catch (IOException failure) {
      throw new IncompleteException(
          "It cannot be read: %s.".formatted(FileFailure.reason(failure)));
    } catch (SecurityException _) {
      throw new ProblemException(
          "Its signature does not fit its content. If it bundles a signed library, leave out that library's META-INF/*.SF files.");
    } finally {
      if (!kept) {
        delete(copy);
      }
    }
  }

  private static void delete(Path copy) {
    try {
      Files.deleteIfExists(copy);
    } catch (IOException _) {
      // It goes with its folder, when the engine closes.
    }
  }
}
