package dev.opflow.api.model;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Sampling;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that a learner may see. Every row has a label, and none is a test row.
 *
 * @param rows the real training rows, from which a learner may hold some back
 * @param addedRows a resampler's rows: to fit on, but never to hold back or score
 * @param parents tells which of the real rows an added one was invented from
 * @param validation the validation part, which may be empty
 * @param weight the column of row weights, if there is one
 */
public record Training(
    Signature signature,
    Classes classes,
    Table rows,
    Table addedRows,
    Parents parents,
    Table validation,
    Optional<Column> weight) {

  /** The most classes that a label may have. */
  public static final int MAX_CLASSES = 1_000;

  /** Below this many rows, all values may differ by chance. */
  private static final int MIN_ROWS_OF_AN_ID = 20;

  private static final double MIN_DISTINCT_SHARE_OF_AN_ID = 0.9;

  /**
   * Selects the rows and columns to learn from, and tells the user what it leaves out.
   *
   * @throws ProblemException if there is nothing to learn from
   */
  public static Training of(Task task, Table table, Feedback feedback) {
    Signature planned = Signature.of(task, table.schema());
    Column label = planned.label();
    Table candidates = unmarkedTrainingRows(table);
    Table real = labelled(candidates, label);
    Table rows = real.withoutAddedRows();
    if (rows.rowCount() == 0) {
      throw new ProblemException(
          "No training row has a value in the label \"%s\", so there is nothing to learn from."
              .formatted(label.name()));
    }
    if (rows.rowCount() < candidates.rowCount()) {
      feedback.notice(
          "Training leaves out %d of %d rows, which have no value in the label \"%s\"."
              .formatted(
                  candidates.rowCount() - rows.rowCount(), candidates.rowCount(), label.name()));
    }
    Signature signature =
        new Signature(
            task, label, withoutIds(planned.features(), table.part(Part.TRAIN), feedback));
    Table added = labelled(table.marked(Sampling.ADDED), label);
    return new Training(
        signature,
        task == Task.CLASSES ? classesOf(rows, label) : new Classes(label.type(), List.of()),
        rows,
        added.withSchema(rows.schema()),
        Parents.of(real, added),
        labelled(table.part(Part.VALIDATION), label),
        table.schema().find(Role.WEIGHT));
  }

  /** All rows to fit on: the real ones, then the added ones. */
  public Batch allRows() {
    return Batch.concat(List.of(rows.whole(), addedRows.whole()));
  }

  /** The training rows that are neither added nor skipped, still with the resampler's columns. */
  private static Table unmarkedTrainingRows(Table table) {
    Schema schema = table.schema();
    return schema
        .samplingMarks()
        .map(
            marks ->
                table
                    .where(batch -> batch.values(marks.name())::isMissing)
                    .transform(schema, batch -> batch.take(schema.rowsIn(Part.TRAIN, batch))))
        .orElseGet(() -> table.part(Part.TRAIN));
  }

  private static Table labelled(Table table, Column label) {
    return table.filledIn(label.reference());
  }

  private static Classes classesOf(Table rows, Column label) {
    Set<String> names = rows.counts(label.reference()).keySet();
    if (names.size() == 1) {
      throw new ProblemException(
          "Every training row has \"%s\" in the label \"%s\". A classifier needs at least two classes."
              .formatted(names.iterator().next(), label.name()));
    }
    if (names.size() > MAX_CLASSES) {
      throw new ProblemException(
          "The label \"%s\" has %d different values, and a classifier takes at most %d. %s"
              .formatted(
                  label.name(),
                  names.size(),
                  MAX_CLASSES,
                  label.type().isNumeric()
                      ? "Use a regressor to predict a number."
                      : "Choose another label, or group its values."));
    }
    return Classes.sorted(label.type(), names);
  }

  /**
   * The features less those that look like an id or a name, of which the user is told.
   *
   * @throws ProblemException if none is left
   */
  public static List<Column> withoutIds(List<Column> features, Table rows, Feedback feedback) {
    List<Column> kept = new ArrayList<>();
    for (Column feature : features) {
      if (isId(feature, rows)) {
        feedback.notice(
            "The column \"%s\" is left out: nearly every row has a text of its own, as with an id or a name."
                .formatted(feature.name()));
      } else {
        kept.add(feature);
      }
    }
    if (kept.isEmpty()) {
      throw new ProblemException(
          "Every feature looks like an id or a name, so there is nothing to learn from.");
    }
    return List.copyOf(kept);
  }

  private static boolean isId(Column feature, Table rows) {
    return feature.type() == ColumnType.TEXT && looksLikeId(rows.counts(feature.reference()));
  }

  /**
   * Whether a text column with these {@link Table#counts} has a text of its own in nearly every
   * row.
   */
  public static boolean looksLikeId(Map<String, Long> counts) {

    long filled = counts.values().stream().mapToLong(Long::longValue).sum();
    return filled >= MIN_ROWS_OF_AN_ID && counts.size() >= MIN_DISTINCT_SHARE_OF_AN_ID * filled;
  }
}
