package dev.opflow.data.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All that a driver needs in order to connect. It may hold secrets, and never shows them. */
record Address(Engine engine, String url, Properties options) {
  private static final String HIDDEN = "•••";
  private static final Pattern PASSWORD =
      Pattern.compile(
          "(?i)(?:password|pwd|secret|token)\\w*\\s*=\\s*(\\{[^}]+}|[^&;]+)|//[^/@:;]+:([^/@;]+)@|^jdbc:oracle:\\w+:[^/@]+/([^@]+)@");

  /** The passwords that stand in a JDBC address. */
  static List<String> passwordsIn(String url) {
    return PASSWORD
        .matcher(url.strip())
        .results()
        .flatMap(found -> Stream.of(found.group(1), found.group(2), found.group(3)))
        .filter(Objects::nonNull)
        .toList();
  }

  /** A driver's message, less the address and any password. */
  String withoutSecrets(String message) {
    List<String> secrets = new ArrayList<>(List.of(url, options.getProperty("password", "")));
    secrets.addAll(passwordsIn(url));
    String safe = message;
    for (String secret : secrets) {
      safe = secret.isEmpty() ? safe : safe.replace(secret, HIDDEN);
    }
    return safe;
  }

  @Override
  public String toString() {
    return engine.toString();
  }
}
