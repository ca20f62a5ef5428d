package dev.opflow.engine.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Temporary files are named after their process, so that those of a crashed one can be removed. */
public final class Leftovers {
  private static final Pattern OWNED =
      Pattern.compile("(?:\\.opflow-)?(\\d{1,18})-\\p{XDigit}{16}(?:\\.tmp)?");

  private Leftovers() {}

  /** A name that no other file has, and that tells which process made it. */
  public static String ownedName() {
    return ProcessHandle.current().pid()
        + "-"
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  /** Removes what dead processes left in a folder of Opflow's own. */
  public static void removeFrom(Path folder) {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, Leftovers::isOrphan)) {
      entries.forEach(Leftovers::delete);
    } catch (IOException _) {
      // There is no folder yet, or it is not ours to tidy.
    }
  }

  /** Removes a file or a folder, as far as that is possible. */
  static void delete(Path root) {
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException | UncheckedIOException _) {
      // The next process to start tries again.
    }
  }

  private static boolean isOrphan(Path path) {
    Matcher name = OWNED.matcher(String.valueOf(path.getFileName()));
    return name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty();
  }
}
