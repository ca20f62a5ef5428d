package dev.opflow.engine.outcome;

import java.util.List;

/**
 * How far a run has got.
 *
 * @param fraction from 0 to 1, with the same share for every node
 * @param running the nodes that are at work
 * @param ahead how many runs are before it, while it waits in a server's queue
 */
public record Progress(double fraction, List<String> running, int ahead) {
  /** A run that has not begun. */
  public static Progress behind(int runs) {
    return new Progress(0, List.of(), runs);
  }
}
