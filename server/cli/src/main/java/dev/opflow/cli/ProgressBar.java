package dev.opflow.cli;

import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.outcome.TextTable;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunListener;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** One line on a terminal, redrawn as a run goes on and wiped at its end. */
final class ProgressBar implements RunListener, AutoCloseable {
  private static final int WIDTH = 24;
  private static final int MAX_CAPTION = 45;
  private static final long NANOS_BETWEEN_DRAWS = 80_000_000;
  private static final String WIPE_LINE = "\r\033[K";

  private final PrintWriter terminal;
  private final int nodeCount;
  private final Map<String, Double> running = new LinkedHashMap<>();
  private int finishedCount;
  private long lastDraw;

  ProgressBar(PrintWriter terminal, int nodeCount) {
    this.terminal = terminal;
    this.nodeCount = nodeCount;
  }

  @Override
  public synchronized Monitor started(String node) {
    running.put(node, 0.0);
    draw();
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
    draw();
  }

  @Override
  public synchronized void close() {
    terminal.print(WIPE_LINE);
    terminal.flush();
  }

  private synchronized void advance(String node, double fraction) {
    running.replace(node, fraction);
    if (System.nanoTime() - lastDraw > NANOS_BETWEEN_DRAWS) {
      draw();
    }
  }

  private void draw() {
    double done =
        (finishedCount + running.values().stream().mapToDouble(Double::doubleValue).sum())
            / nodeCount;
    int filled = (int) (done * WIDTH);
    String caption = TextTable.printable(String.join(", ", running.keySet()));
    terminal.printf(
        Locale.ROOT,
        "%s%s%s %3.0f%%  %." + MAX_CAPTION + "s",
        WIPE_LINE,
        "█".repeat(filled),
        "░".repeat(WIDTH - filled),
        100 * done,
        caption);
    terminal.flush();
    lastDraw = System.nanoTime();
  }
}
