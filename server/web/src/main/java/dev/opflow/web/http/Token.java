package dev.opflow.web.http;

import dev.opflow.engine.files.AtomicFile;
import dev.opflow.engine.files.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The secret that a client must show. */
public final class Token {
  private static final int BYTES = 24;

  private Token() {}

  /**
   * The workspace's random token, made on first use and readable by its owner alone. It is kept so
   * that open tabs can reconnect after a restart.
   */
  public static String of(Workspace workspace) throws IOException {
    Path file = workspace.internal().resolve("token");
    if (!Files.exists(file) || Files.readString(file).isBlank()) {
      AtomicFile.writeSecret(file, random());
    }
    return Files.readString(file).strip();
  }

  private static String random() {
    byte[] secret = new byte[BYTES];
    new SecureRandom().nextBytes(secret);
    return HexFormat.of().formatHex(secret);
  }
}
