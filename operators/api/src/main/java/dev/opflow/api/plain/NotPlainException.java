package dev.opflow.api.plain;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** An operator made something that cannot be cached or saved. The message is for its author. */
public final class NotPlainException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** A failure that is told in this sentence. */
  public NotPlainException(String message) {
    super(message);
  }

  /** Refuses a value that is not plain data; see {@link Fingerprint}. */
  public static NotPlainException of(@Nullable Object value) {
    return new NotPlainException(
        "Only records of numbers, texts, arrays, lists, maps and such records are plain data, not %s."
            .formatted(describe(value)));
  }

  private static String describe(@Nullable Object value) {
    if (value == null) {
      return "a null";
    }
    Class<?> type = value.getClass();
    return type.isHidden()
        ? "a lambda"
        : "an object of the class " + requireNonNullElse(type.getCanonicalName(), type.getName());
  }
}
