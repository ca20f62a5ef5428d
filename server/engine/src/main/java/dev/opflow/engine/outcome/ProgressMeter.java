package dev.opflow.engine.outcome;

import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunListener;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Follows a run, and tells whoever asks how far it has got. */
public final class ProgressMeter implements RunListener {
  private final int nodeCount;
  private final Map<String, Double> running = new LinkedHashMap<>();
  private int finishedCount;

  /** A meter for a run of that many nodes. */
  public ProgressMeter(int nodeCount) {
    this.nodeCount = nodeCount;
  }

  @Override
  public synchronized Monitor started(String node) {
    running.put(node, 0.0);
    return new Monitor() {
      @Override
      public void progress(double fraction) {
        advance(node, fraction);
      }
    };
  }

  @Override
  public synchronized void finished(String node, NodeOutcome outcome) {
    running.remove(node);
    finishedCount++;
  }

  /** The progress so far, in whole percent. */
  public synchronized Progress progress() {
    double done = finishedCount + running.values().stream().mapToDouble(Double::doubleValue).sum();
    return new Progress(
        Math.floor(100 * done / Math.max(1, nodeCount)) / 100, List.copyOf(running.keySet()), 0);
  }

  private synchronized void advance(String node, double fraction) {
    running.replace(node, fraction);
  }
}
