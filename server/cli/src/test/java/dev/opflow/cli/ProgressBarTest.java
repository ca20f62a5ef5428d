package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.outcome.ProgressMeter;
import dev.opflow.engine.run.NodeOutcome;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  @Test
  void namesTheRunningNodesAndLeavesNoTrace() {
    StringWriter terminal = new StringWriter();
    NodeOutcome done =
        new NodeOutcome(
            NodeOutcome.State.DONE, false, 0, Optional.empty(), Optional.empty(), List.of());

    ProgressMeter meter = new ProgressMeter(4);
    meter.started("read");
    meter.finished("read", done);
    meter.started("learn");

    try (ProgressBar _ = ProgressBar.show(new PrintWriter(terminal), meter::progress)) {

      assertThat(terminal.toString()).endsWith("█".repeat(6) + "░".repeat(18) + "  25%  learn");
    }

    assertThat(terminal.toString()).endsWith("\r\033[K");
  }
}
