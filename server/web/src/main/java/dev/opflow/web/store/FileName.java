package dev.opflow.web.store;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A name for a new file that is safe on every system, and is neither a path nor a pattern. */
public record FileName(String stem, String extension) {
  /** File systems allow 255 bytes, and a character takes up to four. */
  private static final int MAX_STEM = 50;

  private static final Pattern EXTENSION =
      Pattern.compile("(?i)(\\.flow\\.json|(\\.[a-z0-9]{1,8})?\\.gz|\\.[a-z0-9]{1,8})$");

  /** The nearest safe name to the one that a user gave. */
  public static FileName from(String given) {
    String name = given.substring(Math.max(given.lastIndexOf('/'), given.lastIndexOf('\\')) + 1);
    Matcher extension = EXTENSION.matcher(name);
    return extension.find()
        ? of(name.substring(0, extension.start()), extension.group())
        : of(name, "");
  }

  /** The nearest safe name with this stem. */
  static FileName of(String stem, String extension) {
    String safe =
        stem.replaceAll("[\\p{C}/\\\\:*?\"<>|\\[\\]{}]+", "-").replaceFirst("^[\\s.~-]+", "");
    String shortened =
        safe.substring(
                0,
                safe.offsetByCodePoints(
                    0, Math.min(MAX_STEM, safe.codePointCount(0, safe.length()))))
            .strip();
    return new FileName(shortened.isEmpty() ? "untitled" : shortened, extension);
  }

  /** This name or, if it is taken, the first free one with a number. */
  public String firstFree(Predicate<String> taken) {
    String name = toString();
    for (int number = 2; taken.test(name); number++) {
      name = stem + "-" + number + extension;
    }
    return name;
  }

  @Override
  public String toString() {
    return stem + extension;
  }
}
