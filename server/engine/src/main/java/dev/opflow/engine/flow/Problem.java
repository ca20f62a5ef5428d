package dev.opflow.engine.flow;

import dev.opflow.api.ProblemException;
import java.util.Optional;

/** Something that stops a flow, by node and setting where it has them. */
public record Problem(
    Optional<String> node, Optional<String> setting, String message, Optional<Fix> fix) {
  /** A problem of the flow as a whole. */
  public static Problem ofFlow(String message) {
    return new Problem(Optional.empty(), Optional.empty(), message, Optional.empty());
  }

  /** A problem of a node as a whole. */
  public static Problem ofNode(String node, String message) {
    return new Problem(Optional.of(node), Optional.empty(), message, Optional.empty());
  }

  /** What an operator or a check of settings found at a node. */
  public static Problem of(String node, ProblemException found) {
    return new Problem(
        Optional.of(node),
        found.setting(),
        found.getMessage(),
        found.suggestion().map(suggestion -> Fix.of(node, suggestion)));
  }

  /** This problem, with an edit that solves it. */
  public Problem withFix(Optional<Fix> newFix) {
    return new Problem(node, setting, message, newFix);
  }

  /** The place and the message, on one line. */
  @Override
  public String toString() {
    return node.map(id -> id + setting.map(name -> "." + name).orElse("") + ": ").orElse("")
        + message;
  }
}
