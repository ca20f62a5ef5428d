package dev.opflow.evaluate.explain;

import dev.opflow.api.Context;
import dev.opflow.api.Feedback;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.RowSample;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.Judge;
import dev.opflow.evaluate.RawRows;
import dev.opflow.evaluate.explore.group.Pieces;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The table in which a model is studied: the wired one, or else the one that it was made from. */
final class Evidence {
  /** Without a wire, the model's own rows are used. */
  static final Port.OfTable ROWS = new Port.OfTable("table", Port.Arity.OPTIONAL);

  private final Probe probe;
  private final Table table;
  private final Replay reader;

  private Evidence(Probe probe, Table table) {
    this.probe = probe;
    this.table = probe.model().withPartsAsLearned(table.withoutAddedRows());
    this.reader = probe.model().inputReader(table.schema());
  }

  /** If the wired rows are the model's own, but already prepared, their raw form is fetched. */
  static Evidence of(Probe probe, Context context) {
    Model model = probe.model();
    Table rows =
        context.inputs(ROWS).stream()
            .findFirst()
            .map(wired -> RawRows.behind(wired, model, context).orElse(wired))
            .or(() -> RawRows.ofTraining(model, context))
            .orElseThrow(
                () ->
                    new ProblemException(
                        "The rows that this model learned from are not in this flow. Wire a table to this node."));
    return new Evidence(probe, rows);
  }

  /** Validation rows leave the test rows untouched by what the user then decides. */
  Part heldOutPart() {
    return Stream.of(Part.VALIDATION, Part.TEST)
        .filter(part -> table.part(part).rowCount() > 0)
        .findFirst()
        .orElse(Part.TRAIN);
  }

  /**
   * A sample of the held-out rows or, if there are none, of all.
   *
   * @throws ProblemException if it is empty
   */
  Table heldOut(int limit, Feedback feedback) {
    Part part = heldOutPart();
    long available = table.part(part).rowCount();
    if (available == 0) {
      throw new ProblemException("The table has no rows to study the model on.");
    }
    if (available > limit) {
      feedback.notice(
          "This is worked out on a sample of %,d of the %s."
              .formatted(
                  limit, Wording.count(available, part == Part.TRAIN ? "row" : part + " row")));
    }
    return RowSample.of(table, part, limit);
  }

  /** A sample that is spread over all rows, of whatever part. */
  Batch anyRows(int limit, long seed) {
    return Pieces.take(
        table, Pieces.scattered(table.rowCount(), limit, new SplittableRandom(seed)));
  }

  /** The model's inputs in some of the rows. */
  Batch inputs(Batch rows) {
    return reader.apply(rows);
  }

  /** The model's label in some of the rows, if the table has it. */
  Optional<Values> labels(Batch rows) {
    Column label = probe.model().signature().label();
    return Replay.ifPossible(table.schema(), List.of(label))
        .map(replay -> replay.apply(rows).values(label.name()));
  }

  /** The class that is looked for, if the model has two. */
  Optional<String> positiveClass() {
    Model model = probe.model();
    Column label = model.signature().label();
    List<Column> columns =
        Stream.concat(Stream.of(label), table.schema().find(Role.PART).stream()).toList();
    return Replay.ifPossible(table.schema(), columns)
        .filter(_ -> model.classes().count() == 2)
        .flatMap(
            replay ->
                Judge.positiveClass(model, table.transform(Schema.of(columns), replay::apply)));
  }
}
