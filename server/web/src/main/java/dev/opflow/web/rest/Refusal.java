package dev.opflow.web.rest;

/** A request that is answered with an error status and {@code {"error": "..."}}. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final String reason;

  Refusal(int status, String reason) {
    this.status = status;
    this.reason = reason;
  }

  static Refusal noSuchRun(String id) {
    return new Refusal(404, "There is no run \"%s\".".formatted(id));
  }

  int status() {
    return status;
  }

  @Override
  public String getMessage() {
    return reason;
  }
}
