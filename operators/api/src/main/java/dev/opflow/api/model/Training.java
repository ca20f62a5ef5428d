package dev.opflow.api.model;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Census;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Sampling;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that a learner may see. Every row has a label, and none is a test row.
 *
 * @param markedRows the {@link #rows}, still with a resampler's columns
 * @param markedAddedRows the {@link #addedRows}, likewise
 * @param validation the validation part, which may be empty
 * @param weight the column of row weights, if there is one
 */
public record Training(
    Signature signature,
    Classes classes,
    Table markedRows,
    Table markedAddedRows,
    Table validation,
    Optional<Column> weight) {

  /** The most classes that a label may have. */
  public static final int MAX_CLASSES = 1_000;

  /**
   * Selects the rows and columns to learn from, and tells the user what it leaves out.
   *
   * @throws ProblemException if there is nothing to learn from
   */
  public static Training of(Task task, Table table, Feedback feedback) {
    Signature planned = Signature.of(task, table.schema());
    Column label = planned.label();
    Table candidates = unmarkedTrainingRows(table);
    Table rows = labelled(candidates, label);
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
    return new Training(
        signature,
        task == Task.CLASSES ? classesOf(rows, label) : new Classes(label.type(), List.of()),
        rows,
        labelled(table.marked(Sampling.ADDED), label),
        labelled(table.part(Part.VALIDATION), label),
        table.schema().find(Role.WEIGHT));
  }

  /** The real training rows, from which a learner may hold some back. */
  public Table rows() {
    return withoutMarks(markedRows);
  }

  /** A resampler's rows: to fit on, but never to hold back or score. */
  public Table addedRows() {
    return withoutMarks(markedAddedRows);
  }

  /** Finds which of the real rows each added one was invented from. Needs the whole table. */
  public Parents parents() {
    return new Parents(markedRows, markedAddedRows);
  }

  /**
   * Deals the rows of a training on a cluster into that many smaller ones, each of which lies on
   * one machine. Each gets a random, even share of every kind of row; a lone one gets all, in
   * order.
   */
  public Spread<Training> dealt(int shards, long seed) {
    return Dealing.of(this, shards, seed);
  }

  /** All rows to fit on: the real ones, then the added ones. */
  public Batch allRows() {
    return Batch.concat(List.of(rows().whole(), addedRows().whole()));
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

  private static Table withoutMarks(Table table) {
    return table.withSchema(table.schema().where(column -> column.role() != Role.SAMPLING));
  }

  private static Table labelled(Table table, Column label) {
    return table.filledIn(label.reference());
  }

  private static Classes classesOf(Table rows, Column label) {
    Census census = Census.of(rows, List.of(label), MAX_CLASSES).getFirst();
    Set<String> names = census.counts().keySet();
    if (census.distinct() == 1) {
      throw new ProblemException(
          "Every training row has \"%s\" in the label \"%s\". A classifier needs at least two classes."
              .formatted(names.iterator().next(), label.name()));
    }
    if (census.distinct() > MAX_CLASSES) {
      throw new ProblemException(
          "The label \"%s\" has %d different values, and a classifier takes at most %d. %s"
              .formatted(
                  label.name(),
                  census.distinct(),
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

    List<Column> texts =
        features.stream().filter(column -> column.type() == ColumnType.TEXT).toList();
    Iterator<Census> censuses = Census.of(rows, texts, 0).iterator();
    List<Column> kept = new ArrayList<>();
    for (Column feature : features) {
      if (feature.type() == ColumnType.TEXT && censuses.next().looksLikeId()) {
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
}
