package dev.opflow.engine.overflow;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.files.FileFailure;
import dev.opflow.engine.files.Leftovers;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands out pieces of mapped files, within a budget. The system removes a file once the collector
 * has found no piece of it in use, or when the process ends, however it ends.
 */
final class DiskSpace {
  private static final int FILE_BYTES = 32 << 20;

  /** What stays free for the user's other work. */
  private static final long RESERVE_BYTES = 1L << 30;

  private final Path folder;
  private final long maxBytes;
  private final List<Mapping> mappings = new ArrayList<>();
  private @Nullable OpenFile current;

  private record Mapping(WeakReference<ByteBuffer> content, long bytes) {}

  /**
   * A full disk fails a write, where a store to the mapping could crash. So only reads use that.
   */
  private record OpenFile(FileChannel channel, ByteBuffer content) {
    boolean hasRoom(int bytes) throws IOException {
      return channel.isOpen() && channel.position() + bytes <= content.capacity();
    }
  }

  DiskSpace(Path folder, long maxBytes) {
    this.folder = folder;
    this.maxBytes = maxBytes;
  }

  /** Writes the bytes, and gives the view from which to read them. */
  synchronized ByteBuffer append(byte[] bytes) {
    try {
      OpenFile file = withRoom(bytes.length);
      int start = (int) file.channel().position();
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        file.channel().write(rest);
      }
      return file.content().slice(start, bytes.length);
    } catch (IOException failure) {
      throw unwritable(failure);
    }
  }

  /** A file of its own, full of zeros. */
  synchronized ByteBuffer map(int bytes) {
    try {
      OpenFile file = open(bytes);
      file.channel().close();
      return file.content();
    } catch (IOException failure) {
      throw unwritable(failure);
    }
  }

  private OpenFile withRoom(int bytes) throws IOException {
    if (current != null && !current.hasRoom(bytes)) {
      current.channel().close();
      current = null;
    }
    if (current == null) {
      current = open(Math.max(bytes, FILE_BYTES));
    }
    return current;
  }

  private OpenFile open(int bytes) throws IOException {
    Files.createDirectories(folder);
    if (room() < bytes) {
      System.gc();
      if (room() < bytes) {
        throw exhausted();
      }
    }
    FileChannel channel =
        FileChannel.open(
            folder.resolve(Leftovers.ownedName()), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    ByteBuffer content = channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes);
    mappings.add(new Mapping(new WeakReference<>(content), bytes));
    return new OpenFile(channel, content);
  }

  private long room() {
    return Math.min(maxBytes - used(), folder.toFile().getUsableSpace() - RESERVE_BYTES);
  }

  private long used() {
    mappings.removeIf(mapping -> mapping.content().refersTo(null));
    return mappings.stream().mapToLong(Mapping::bytes).sum();
  }

  private ProblemException exhausted() {
    boolean isDiskFull = folder.toFile().getUsableSpace() - RESERVE_BYTES < maxBytes - used();
    return new ProblemException(
        "The tables do not fit in memory, and their temporary files have taken %d MB. %s"
            .formatted(
                used() >> 20,
                isDiskFull
                    ? "The disk has only its last gigabyte left. Free some space, move the workspace to a larger disk, or use fewer rows or columns."
                    : "Raise --temporary-size from %d, or use fewer rows or columns."
                        .formatted(maxBytes >> 20)));
  }

  private ProblemException unwritable(IOException failure) {
    return new ProblemException(
        "The tables do not fit in memory, and no temporary file can be written in \"%s\": %s."
            .formatted(folder, FileFailure.reason(failure)));
  }
}
