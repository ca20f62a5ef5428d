package dev.opflow.cli;

import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.outcome.Progress;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.web.report.HtmlReport;
import java.util.List;
import java.util.function.Supplier;

/** Where one call of {@code opflow run} takes place: in this process, or on a server. */
interface Venue extends AutoCloseable {
  /** Runs the flow, and waits for its end. */
  Ending run();

  /** How far it has got. Any thread may ask. */
  Progress progress();

  /** Stops the run, even if it has yet to start. Any thread may call it. */
  void cancel();

  /** What the user should know besides the result. It is complete once this is closed. */
  List<String> remarks();

  @Override
  void close();

  /**
   * What came of a run.
   *
   * @param output the summary, or the JSON
   * @param page makes the HTML report
   */
  record Ending(int exitStatus, String output, Supplier<String> page) {
    static Ending of(
        FlowCommand call, Supplier<Catalog> catalog, FlowFile file, RunOutcome outcome) {
      return new Ending(
          ExitStatus.of(outcome.status()),
          call.output(outcome),
          () -> new HtmlReport(Installation.editor()).of(catalog.get(), file, outcome));
    }

    /** The end of a call that never came to a run. */
    static Ending withoutRun(FlowCommand call, RunOutcome outcome) {
      FlowFile empty = FlowFile.empty(String.valueOf(call.file().getFileName()));
      return of(call, Installation::operators, empty, outcome);
    }
  }
}
