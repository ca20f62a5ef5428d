package dev.opflow.api;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the passwords in JDBC addresses, so that no message or record shows them. */
public final class JdbcPasswords {
  /** What stands in a secret's place. */
  public static final String HIDDEN = "•••";

  private static final Pattern PASSWORD =
      Pattern.compile(
          "(?i)(?:password|pwd|secret|token)\\w*\\s*=\\s*(\\{[^}]+}|[^&;]+)|//[^/@:;]+:([^/@;]+)@|^jdbc:oracle:\\w+:[^/@]+/([^@]+)@");

  private JdbcPasswords() {}

  /** The passwords that stand in an address. */
  public static List<String> in(String address) {
    return PASSWORD
        .matcher(address.strip())
        .results()
        .flatMap(found -> Stream.of(found.group(1), found.group(2), found.group(3)))
        .filter(Objects::nonNull)
        .toList();
  }

  /** A text, less the passwords of an address. */
  public static String hide(String text, String address) {
    String safe = text;
    for (String password : in(address)) {
      safe = safe.replace(password, HIDDEN);
    }
    return safe;
  }
}
