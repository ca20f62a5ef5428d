package dev.opflow.cli;

import dev.opflow.api.view.Wording;
import dev.opflow.engine.outcome.Progress;
import dev.opflow.engine.outcome.TextTable;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One line on a terminal, redrawn as a run goes on and wiped at its end. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 24;
  private static final int MAX_CAPTION = 45;
  private static final Duration BETWEEN_DRAWS = Duration.ofMillis(80);
  private static final String WIPE_LINE = "\r\033[K";

  private final PrintWriter terminal;
  private final Supplier<Progress> source;
  private boolean closed;

  private ProgressBar(PrintWriter terminal, Supplier<Progress> source) {
    this.terminal = terminal;
    this.source = source;
  }

  /**
   * A bar if standard error is a terminal. The launcher knows that; Java can only tell of standard
   * output.
   */
  static @Nullable ProgressBar onTerminal(PrintWriter err, Supplier<Progress> source) {
    return isOnTerminal() ? show(err, source) : null;
  }

  /** Prints a line that stays. A bar is next drawn below it. */
  static void printAbove(PrintWriter err, String line) {
    err.print((isOnTerminal() ? WIPE_LINE : "") + line + System.lineSeparator());
    err.flush();
  }

  /** Draws the progress until it is closed. */
  static ProgressBar show(PrintWriter terminal, Supplier<Progress> source) {
    ProgressBar bar = new ProgressBar(terminal, source);
    bar.draw();
    Thread.ofPlatform().daemon().start(bar::keepDrawing);
    return bar;
  }

  @Override
  public synchronized void close() {
    closed = true;
    terminal.print(WIPE_LINE);
    terminal.flush();
  }

  private void keepDrawing() {
    try {
      do {
        Thread.sleep(BETWEEN_DRAWS);
      } while (draw());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Tells whether the bar is still shown. */
  private synchronized boolean draw() {
    if (closed) {
      return false;
    }
    Progress progress = source.get();
    int filled = (int) (progress.fraction() * WIDTH);
    terminal.printf(
        Locale.ROOT,
        "%s%s%s %3.0f%%  %." + MAX_CAPTION + "s",
        WIPE_LINE,
        "█".repeat(filled),
        "░".repeat(WIDTH - filled),
        100 * progress.fraction(),
        caption(progress));
    terminal.flush();
    return true;
  }

  private static boolean isOnTerminal() {
    return Boolean.getBoolean("opflow.terminal");
  }

  private static String caption(Progress progress) {
    return progress.ahead() > 0
        ? "queued behind " + Wording.count(progress.ahead(), "run")
        : TextTable.printable(String.join(", ", progress.running()));
  }
}
