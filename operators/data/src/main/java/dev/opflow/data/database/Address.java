package dev.opflow.data.database;

import dev.opflow.api.JdbcPasswords;
import java.util.List;
import java.util.Properties;

/** All that a driver needs in order to connect. It may hold secrets, and never shows them. */
record Address(Engine engine, String url, Properties options) {
  /** A driver's message, less the address and any password. */
  String withoutSecrets(String message) {
    String safe = message;
    for (String secret : List.of(url, options.getProperty("password", ""))) {
      safe = secret.isEmpty() ? safe : safe.replace(secret, JdbcPasswords.HIDDEN);
    }
    return JdbcPasswords.hide(safe, url);
  }

  @Override
  public String toString() {
    return engine.toString();
  }
}
