package dev.opflow.engine.files;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Resources;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Replaces a file in one step, so that a reader or a crash sees the old content or the new. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Writes a file, and returns once it would survive a power cut. It keeps its permissions. */
  public static void write(Path target, Resources.Writer writer) throws IOException {
    replace(
        target,
        temporary -> {
          writer.writeTo(temporary);
          flush(temporary);
          if (hasPermissions(target) && Files.exists(target)) {
            Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
          }
        });
    flushFolderOf(target);
  }

  /** Moves a file to a free name, and returns once that would survive a power cut. */
  public static void move(Path source, Path target) throws IOException {
    Files.createDirectories(folderOf(target));
    Files.move(source, target);
    flushFolderOf(target);
    flushFolderOf(source);
  }

  /** Writes a text that its owner alone can read. On Windows, the folder's rights decide. */
  public static void writeSecret(Path target, String text) throws IOException {
    replace(
        target,
        temporary -> {
          if (hasPermissions(temporary)) {
            Files.createFile(
                temporary,
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
          }
          Files.writeString(temporary, text);
          flush(temporary);
        });
    flushFolderOf(target);
  }

  /** Writes a file without waiting for the disk, for content that carries its own checksum. */
  public static void replace(Path target, Resources.Writer writer) throws IOException {
    Path temporary = Leftovers.temporaryFileIn(Files.createDirectories(folderOf(target)));
    try {
      writer.writeTo(temporary);
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static boolean hasPermissions(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static void flush(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  /** A file's name is part of its folder, which reaches the disk apart from the file. */
  private static void flushFolderOf(Path file) {
    try (FileChannel folder = FileChannel.open(folderOf(file))) {
      folder.force(true);
    } catch (IOException _) {
      // Windows cannot open a folder. The file is in place all the same.
    }
  }

  private static Path folderOf(Path file) {
    return requireNonNull(file.toAbsolutePath().getParent());
  }
}
