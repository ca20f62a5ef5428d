package dev.opflow.web.store;

import dev.opflow.web.protocol.Answer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Lists the files in the folders of a workspace that hold data and models. */
public final class DataFolders {
  private static final int MAX_FILES_IN_EACH = 2_000;
  private static final int MAX_DEPTH = 4;

  private DataFolders() {}

  /** The files that a reader might be pointed at. */
  public static Answer.DataFiles list(Path root) {
    String separator = root.getFileSystem().getSeparator();
    return new Answer.DataFiles(
        Stream.of("data", "outputs", "models")
            .flatMap(folder -> filesIn(root.resolve(folder)).stream().sorted())
            .map(file -> root.relativize(file).toString().replace(separator, "/"))
            .toList());
  }

  private static List<Path> filesIn(Path folder) {
    Finder finder = new Finder();
    try {
      Files.walkFileTree(folder, Set.of(), MAX_DEPTH, finder);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return finder.found;
  }

  private static final class Finder extends SimpleFileVisitor<Path> {
    private final List<Path> found = new ArrayList<>();

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return isOffered(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (isOffered(file) && Files.isRegularFile(file)) {
        found.add(file);
      }
      return found.size() < MAX_FILES_IN_EACH
          ? FileVisitResult.CONTINUE
          : FileVisitResult.TERMINATE;
    }

    /** A folder may be closed to the user, and a run's temporary file may just have gone. */
    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
      return FileVisitResult.CONTINUE;
    }

    private static boolean isOffered(Path path) {
      String name = String.valueOf(path.getFileName());
      return !name.startsWith(".") && !name.endsWith(".md");
    }
  }
}
