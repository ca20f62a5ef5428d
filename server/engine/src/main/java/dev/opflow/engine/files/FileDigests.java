package dev.opflow.engine.files;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.plain.Fingerprint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Hashes the content of files, and remembers each hash for as long as the file is untouched. */
public final class FileDigests {
  /** A file this new could change again within one tick of its file system's clock. */
  private static final Duration SETTLING_TIME = Duration.ofSeconds(2);

  private static final int BUFFER_BYTES = 1 << 18;

  private final Cache<Stamp, String> known =
      Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

  /** One hash of the names and contents of the files. It ends early if the workers are stopped. */
  public String of(List<Path> files, Workers workers) {
    Fingerprint fingerprint = new Fingerprint();
    for (Path file : files) {
      try {
        fingerprint.add(String.valueOf(file.getFileName())).add(of(file, workers));
      } catch (IOException failure) {
        throw new ProblemException(
            "The file \"%s\" cannot be read: %s."
                .formatted(file.getFileName(), FileFailure.reason(failure)));
      }
    }
    return fingerprint.finish();
  }

  private String of(Path file, Workers workers) throws IOException {
    Stamp stamp = Stamp.of(file);
    String digest = known.getIfPresent(stamp);
    if (digest == null) {
      boolean settled = stamp.changed().toInstant().isBefore(Instant.now().minus(SETTLING_TIME));
      digest = hash(file, workers);
      if (settled) {
        known.put(stamp, digest);
      }
    }
    return digest;
  }

  private static String hash(Path file, Workers workers) throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    try (InputStream content = Files.newInputStream(file)) {
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int length; (length = content.readNBytes(buffer, 0, buffer.length)) > 0; ) {
        workers.checkCancelled();
        fingerprint.add(ByteBuffer.wrap(buffer, 0, length));
      }
    }
    return fingerprint.finish();
  }

  /** Programs can set the time of modification back, but not Unix's time of change. */
  private record Stamp(Path file, long size, FileTime changed) {
    static Stamp of(Path file) throws IOException {
      boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
      FileTime changed =
          (FileTime) Files.getAttribute(file, unix ? "unix:ctime" : "lastModifiedTime");
      return new Stamp(file.toRealPath(), Files.size(file), changed);
    }
  }
}
