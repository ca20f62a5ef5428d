package dev.opflow.api.table;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes columns again from another table, by repeating the steps behind them. Steps that the table
 * has already been through are skipped.
 */
public final class Replay {

  private final List<Column> wanted;
  private final Intake intake;

  /** The table's column that stands for each column that need not be computed. */
  private final Map<Column, Column> given;

  /**
   * Prepares to make the wanted columns from tables of the available schema.
   *
   * @throws ProblemException if raw columns are absent, or were already changed in another way
   */
  public Replay(Schema available, List<Column> wanted) {
    this(available, wanted, Intake.PLAIN);
  }

  /** The same, with an intake for raw columns that come in another type. */
  public Replay(Schema available, List<Column> wanted, Intake intake) {
    this.intake = intake;
    this.wanted = wanted;
    this.given = StandIns.find(available, wanted);
  }

  /** The same, or nothing where the constructor would refuse. */
  public static Optional<Replay> ifPossible(Schema available, List<Column> wanted) {
    return ifPossible(available, wanted, Intake.PLAIN);
  }

  /** The same, with an intake. */
  public static Optional<Replay> ifPossible(Schema available, List<Column> wanted, Intake intake) {
    try {
      return Optional.of(new Replay(available, wanted, intake));
    } catch (ProblemException _) {
      return Optional.empty();
    }
  }

  /** The wanted columns for these rows. */
  public Batch apply(Batch rows) {
    return apply(rows, Workers.SERIAL);
  }

  /** The same, with a look for a stop before each step. */
  public Batch apply(Batch rows, Workers workers) {
    return compute(wanted, rows, new HashMap<>(), workers);
  }

  private Batch compute(
      List<Column> columns, Batch rows, Map<Derivation, Batch> computed, Workers workers) {
    Map<String, Values> cells = new LinkedHashMap<>();
    columns.forEach(column -> cells.put(column.name(), valuesOf(column, rows, computed, workers)));
    return Batch.of(rows.rowCount(), cells);
  }

  /** A reader that had the same marks has dealt with them, and knew how the cells were spelled. */
  private static Values unmarked(Batch rows, Column source, Column wanted) {
    Values cells = rows.values(source.name());
    MissingMarks marks = MissingMarks.of(wanted);
    return marks.equals(MissingMarks.of(source)) ? cells : marks.blanked(cells);
  }

  private Values valuesOf(
      Column column, Batch rows, Map<Derivation, Batch> computed, Workers workers) {
    Column source = given.get(column);
    if (source != null) {
      return intake.read(unmarked(rows, source, column), column);
    }
    Origin.Derived origin = (Origin.Derived) column.origin();
    Batch outputs = computed.get(origin.derivation());
    if (outputs == null) {
      workers.checkCancelled();
      outputs =
          origin
              .derivation()
              .step()
              .apply(compute(origin.derivation().inputs(), rows, computed, workers));
      computed.put(origin.derivation(), outputs);
    }
    return outputs.values(origin.output());
  }
}
