package dev.opflow.engine.outcome;

import dev.opflow.api.table.Spelling;
import dev.opflow.api.view.Bars;
import dev.opflow.api.view.Matrix;
import dev.opflow.api.view.Metrics;
import dev.opflow.api.view.Trials;
import dev.opflow.api.view.View;
import dev.opflow.api.view.Wording;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunOutcome;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Tells a person at a terminal how a run went. */
public final class RunSummary {
  /** A larger matrix is unreadable in a terminal. */
  private static final int MAX_MATRIX_SIDE = 15;

  private static final int MAX_TRIALS = 5;
  private static final MathContext SHOWN_DIGITS = new MathContext(4);

  private final PrintWriter out;

  private RunSummary(PrintWriter out) {
    this.out = out;
  }

  /** The nodes, their main figures and any problems, in whole lines. */
  public static String of(RunOutcome outcome) {
    StringWriter text = new StringWriter();
    new RunSummary(new PrintWriter(text)).print(outcome);
    return text.toString();
  }

  private void print(RunOutcome outcome) {
    TextTable nodes = new TextTable(3);
    list(outcome, NodeIds.TOP, "", nodes);
    nodes.lines().forEach(out::println);
    outcome
        .nodes()
        .forEach((id, node) -> node.result().ifPresent(result -> print(id, result.summary())));
    if (!outcome.problems().isEmpty()) {

      String verdict =
          outcome.status() == RunOutcome.Status.INVALID
              ? "The flow has %s:".formatted(Wording.count(outcome.problems().size(), "problem"))
              : "\nThe run failed:";
      out.println(verdict);
      outcome
          .problems()
          .forEach(problem -> out.println("  " + TextTable.printable(problem.toString())));
    }
  }

  /** The nodes inside a component are indented below it. */
  private static void list(RunOutcome outcome, String outer, String indent, TextTable table) {
    for (String id : outcome.directlyIn(outer)) {
      NodeOutcome node = outcome.node(id);
      table.add(List.of(indent + NodeIds.name(id), state(node), size(node)));
      if (outcome.components().containsKey(id)) {
        list(outcome, id, indent + "  ", table);
      }
    }
  }

  private static String state(NodeOutcome node) {
    return switch (node.state()) {
      case DONE ->
          node.cached()
              ? "unchanged"
              : String.format(Locale.ROOT, "done in %.2f s", node.seconds());
      case FAILED -> "failed";
      case SKIPPED -> "skipped";
      case CANCELLED -> "stopped";
    };
  }

  private static String size(NodeOutcome node) {
    return node.result()
        .flatMap(result -> result.summary().mainTable())
        .map(
            table ->
                Wording.count(table.rows(), "row")
                    + " × "
                    + Wording.count(table.schema().columns().size(), "column"))
        .orElse("");
  }

  private void print(String id, Summary summary) {
    for (View view : summary.views()) {
      switch (view) {
        case Metrics metrics -> section(id, view, table(metrics));
        case Bars bars -> section(id, view, table(bars));
        case Trials trials -> section(id, view, table(trials));
        case Matrix matrix
            when Math.max(matrix.rowLabels().size(), matrix.columnLabels().size())
                <= MAX_MATRIX_SIDE ->
            section(id, view, table(matrix));
        default -> {}
      }
    }
    if (!summary.notices().isEmpty()) {
      out.println();
      summary
          .notices()
          .forEach(notice -> out.println(TextTable.printable(id + ": " + notice.message())));
    }
  }

  private void section(String id, View view, TextTable table) {
    out.println();
    out.println(TextTable.printable(id + ": " + view.title()));
    table.lines().forEach(line -> out.println("  " + line));
  }

  private static TextTable table(Metrics metrics) {
    TextTable table = new TextTable(1);
    table.add(row("", metrics.groups().stream()));
    metrics.metrics().forEach(metric -> table.add(row(metric.name(), figures(metric.values()))));
    return table;
  }

  private static TextTable table(Bars bars) {
    TextTable table = new TextTable(1);
    table.add(List.of("", bars.measure(), ""));
    for (int index = 0; index < bars.names().size(); index++) {
      String spread =
          index < bars.deviations().length ? "± " + figure(bars.deviations()[index]) : "";
      table.add(List.of(bars.names().get(index), figure(bars.values()[index]), spread));
    }
    return table;
  }

  /** The best few. */
  private static TextTable table(Trials trials) {
    TextTable table = new TextTable(1);
    table.add(row("", Stream.concat(trials.settings().stream(), Stream.of(trials.metric()))));
    double sign = trials.higherIsBetter() ? -1 : 1;
    trials.rows().stream()
        .filter(trial -> trial.failure().isEmpty())
        .sorted(
            Comparator.comparingDouble((Trials.TrialRow trial) -> -trial.share())
                .thenComparingDouble(trial -> sign * trial.score()))
        .limit(MAX_TRIALS)
        .forEach(
            trial -> {
              Stream<String> values =
                  trial.values().stream().map(value -> Json.tree(value).toString());
              table.add(
                  row(
                      "#" + trial.number(),
                      Stream.concat(values, Stream.of(figure(trial.score())))));
            });
    return table;
  }

  private static TextTable table(Matrix matrix) {
    TextTable table = new TextTable(1);
    table.add(
        row(matrix.rowTitle() + " \\ " + matrix.columnTitle(), matrix.columnLabels().stream()));
    for (int index = 0; index < matrix.cells().length; index++) {
      table.add(row(matrix.rowLabels().get(index), figures(matrix.cells()[index])));
    }
    return table;
  }

  private static List<String> row(String heading, Stream<String> cells) {
    return Stream.concat(Stream.of(heading), cells).toList();
  }

  private static Stream<String> figures(double[] values) {
    return DoubleStream.of(values).mapToObj(RunSummary::figure);
  }

  private static String figure(double value) {
    if (!Double.isFinite(value)) {
      return "–";
    }
    return Spelling.of(
        Math.abs(value) >= 1000
            ? Math.rint(value)
            : BigDecimal.valueOf(value).round(SHOWN_DIGITS).doubleValue());
  }
}
