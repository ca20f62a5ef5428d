package dev.opflow.cli;

import dev.opflow.api.ProblemException;
import dev.opflow.api.view.Wording;
import dev.opflow.data.files.FileScoring;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.TextTable;
import dev.opflow.engine.run.RunOutcome;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;

/**
 * How {@code opflow predict} ended, as {@code --json} prints it.
 *
 * @param unseen for each column, categories that training never saw, with their number of rows
 */
record PredictReport(
    RunOutcome.Status status,
    List<Message> problems,
    Optional<String> output,
    long rows,
    List<Message> notices,
    Map<String, Map<String, Long>> unseen) {

  record Message(String message) {}

  static PredictReport done(String output, FileScoring.Scored scored) {
    return new PredictReport(
        RunOutcome.Status.DONE,
        List.of(),
        Optional.of(output),
        scored.rows(),
        scored.notices().stream().map(Message::new).toList(),
        scored.unseen());
  }

  static PredictReport failed(RunOutcome.Status status, ProblemException problem) {
    Message message = new Message(problem.getMessage() + FileSettings.hint(problem));
    return new PredictReport(status, List.of(message), Optional.empty(), 0, List.of(), Map.of());
  }

  void print(CommandLine terminal, boolean asJson) {
    PrintWriter out = terminal.getOut();
    if (asJson) {
      out.print(Json.pretty(this));
    } else {
      problems.forEach(
          problem -> terminal.getErr().println(TextTable.printable(problem.message())));
      notices.forEach(notice -> out.println(TextTable.printable(notice.message())));
      output.ifPresent(
          file ->
              out.println(
                  TextTable.printable(
                      "Scored %s into %s.".formatted(Wording.count(rows, "row"), file))));
    }
    out.flush();
  }
}
