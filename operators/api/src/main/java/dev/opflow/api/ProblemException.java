package dev.opflow.api;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that the user can put right. The message is shown as it is: it names the cause, quotes
 * the bad value and gives the remedy. Any other exception is reported as the operator's own fault.
 */
public final class ProblemException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final @Nullable String setting;
  private final transient @Nullable Suggestion suggestion;

  /** A problem with the node as a whole. */
  public ProblemException(String message) {
    this(null, message, null);
  }

  /** A problem with one setting. */
  public ProblemException(String setting, String message) {
    this(setting, message, null);
  }

  /** A problem that a change of settings may solve. */
  public ProblemException(
      @Nullable String setting, String message, @Nullable Suggestion suggestion) {
    super(message);
    this.setting = setting;
    this.suggestion = suggestion;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  /** The setting at fault. */
  public Optional<String> setting() {
    return Optional.ofNullable(setting);
  }

  /** A change that may solve the problem. */
  public Optional<Suggestion> suggestion() {
    return Optional.ofNullable(suggestion);
  }
}
