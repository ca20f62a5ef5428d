package dev.opflow.engine.cache;

import dev.opflow.engine.files.AtomicFile;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * Checksummed files in a folder of bounded size, from which the least recently used go first.
 * Several processes may share it, since every file appears atomically. It takes at most half of the
 * room that the disk has for it, so that it never crowds out what cannot be computed again.
 */
final class CacheFolder {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Trimming goes a little further than needed, so that the next write need not trim again. */
  private static final double SHARE_KEPT = 0.9;

  private final Path folder;
  private final long maxBytes;
  private final LongSupplier freeBytes;
  private long bytesUntilTrim;

  interface Reader<T> {
    T read(DataInputStream in) throws IOException;
  }

  interface Writer {
    void write(DataOutputStream out) throws IOException;
  }

  CacheFolder(Path folder, long maxBytes) {
    this(folder, maxBytes, folder.toFile()::getUsableSpace);
  }

  CacheFolder(Path folder, long maxBytes, LongSupplier freeBytes) {
    this.folder = folder;
    this.maxBytes = maxBytes;
    this.freeBytes = freeBytes;
  }

  /** A file's content, or nothing if it is absent or damaged. */
  <T> Optional<T> read(String name, Reader<T> reader) {
    Path file = folder.resolve(name);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    CRC32C checksum = new CRC32C();
    try (DataInputStream in =
        new DataInputStream(
            new CheckedInputStream(
                new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES), checksum))) {
      T content = reader.read(in);
      boolean whole = checksum.getValue() == in.readLong();
      touch(name);
      return whole ? Optional.of(content) : Optional.empty();
    } catch (CancellationException stop) {
      throw stop;
    } catch (IOException | RuntimeException _) {
      return Optional.empty(); // Damage can derail a reader before it reaches the checksum.
    }
  }

  /** Writes a file if the disk allows it. A run does not fail for want of a cache. */
  void write(String name, Writer writer) {
    Path file = folder.resolve(name);
    try {
      AtomicFile.replace(file, temporary -> writeWithChecksum(temporary, writer));
      bytesUntilTrim -= Files.size(file);
    } catch (IOException _) {
      // The result stays in memory, and is computed again after a restart. The disk may be full.
      bytesUntilTrim = 0;
    }
    if (bytesUntilTrim <= 0) {
      trim();
    }
  }

  /** Marks files as just used. */
  void touch(String... names) {
    for (String name : names) {
      try {
        Files.setLastModifiedTime(folder.resolve(name), FileTime.from(Instant.now()));
      } catch (IOException _) {
        // It was evicted, or the folder is read-only.
      }
    }
  }

  static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  /** A damaged length cannot claim more memory than the file has bytes. */
  static byte[] readBytes(DataInputStream in) throws IOException {
    int length = in.readInt();
    if (length > BUFFER_BYTES && length > in.available()) {
      throw new EOFException();
    }
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return bytes;
  }

  private static void writeWithChecksum(Path file, Writer writer) throws IOException {
    CRC32C checksum = new CRC32C();
    try (DataOutputStream out =
        new DataOutputStream(
            new CheckedOutputStream(
                new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES), checksum))) {
      writer.write(out);
      out.writeLong(checksum.getValue());
    }
  }

  private void trim() {
    try (Stream<Path> files = Files.list(folder)) {
      List<Entry> entries =
          files.map(Entry::of).sorted(Comparator.comparingLong(Entry::used).reversed()).toList();
      long available = entries.stream().mapToLong(Entry::size).sum() + freeBytes.getAsLong();
      long limit = Math.min(maxBytes, available / 2);
      long room = (long) (limit * SHARE_KEPT);
      bytesUntilTrim = limit - room;
      for (Entry entry : entries) {
        if (entry.size() <= room) {
          room -= entry.size();
        } else {
          Files.deleteIfExists(entry.file());
        }
      }
    } catch (IOException _) {
      // There is no folder, or it is read-only.
    }
  }

  /** A file that another process has just removed counts as empty. */
  private record Entry(Path file, long size, long used) {
    static Entry of(Path file) {
      return new Entry(file, file.toFile().length(), file.toFile().lastModified());
    }
  }
}
