package dev.opflow.evaluate.tuning;

import dev.opflow.api.Context;
import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.model.Scoring;
import dev.opflow.api.model.Signature;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.evaluate.SameRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Puts the folds' predictions in one table, as its validation part. Each fold prepares its columns
 * in another way, so they stand beside the rows as those entered the chain, in their order.
 *
 * <p>If the chain filters, sorts or joins rows, those no longer match. Then the folds follow each
 * other, with such columns of their own as no fitted step has made.
 */
final class OutOfFoldTable {
  private final List<Recipe.Remade> results;
  private final Signature signature;
  private final List<String> classes;
  private final List<Column> added = new ArrayList<>();
  private final Context context;

  private OutOfFoldTable(List<Recipe.Remade> results, Context context) {
    this.results = results;
    this.context = context;
    this.signature = results.getFirst().model().signature();
    List<String> names =
        results.stream().flatMap(result -> result.model().classes().names().stream()).toList();
    this.classes = Classes.sorted(signature.label().type(), names).names();
    added.add(Column.of("part", ColumnType.TEXT).withRole(Role.PART));
    added.add(Column.of("fold", ColumnType.INTEGER).withRole(Role.IGNORED));
    added.addAll(Scoring.outputs(signature, classes));
  }

  static Table of(OutOfFold run, Context context) {
    OutOfFoldTable table = new OutOfFoldTable(run.results(), context);
    Schema schema = run.recipe().rows().schema();
    Batch rows = run.recipe().rows().whole();
    List<int[]> places =
        context
            .workers()
            .map(IntStream.range(0, run.folds().count()).boxed().toList(), run.folds()::rowsOf);
    List<Batch> entered = places.stream().map(rows::take).toList();
    boolean match =
        IntStream.range(0, entered.size())
            .allMatch(
                fold -> {
                  Recipe.Remade result = run.results().get(fold);
                  return SameRows.to(
                      result.model(),
                      Table.of(schema, List.of(entered.get(fold)), context.workers()),
                      result.scored());
                });
    return match
        ? table.besideEntered(schema, entered, places, rows.rowCount())
        : table.foldByFold();
  }

  private Table besideEntered(
      Schema schema, List<Batch> entered, List<int[]> places, int rowCount) {
    int[] order = new int[rowCount];
    Arrays.fill(order, -1);
    int next = 0;
    for (int[] fold : places) {
      for (int place : fold) {
        order[place] = next++;
      }
    }
    int[] heldOut = IntStream.of(order).filter(row -> row >= 0).toArray();
    return assemble(schema, entered, rows -> rows.take(heldOut));
  }

  private Table foldByFold() {
    Schema common =
        results
            .getFirst()
            .scored()
            .schema()
            .where(Lineage.fitted().negate())
            .where(
                column ->
                    results.stream()
                        .allMatch(
                            result ->
                                result
                                    .scored()
                                    .schema()
                                    .find(column.name())
                                    .equals(Optional.of(column))));
    return assemble(
        common, results.stream().map(result -> result.scored().whole()).toList(), rows -> rows);
  }

  private Table assemble(Schema given, List<Batch> rows, UnaryOperator<Batch> arrange) {
    Schema own =
        given
            .where(column -> !column.role().isMark())
            .map(
                column ->
                    column.role() == Role.LABEL || column.role().isPrediction()
                        ? column.withRole(Role.IGNORED)
                        : column)
            .with(signature.label());
    Set<String> taken = new HashSet<>(own.names());
    List<Column> renamed = new ArrayList<>();
    for (Column column : added) {
      renamed.add(withName(column, Schema.freshName(column.name(), taken::contains)));
      taken.add(renamed.getLast().name());
    }
    Schema schema = own.with(renamed);
    List<Batch> batches = new ArrayList<>();
    for (int fold = 0; fold < results.size(); fold++) {
      Batch scored = results.get(fold).scored().whole();
      Map<String, Values> cells = new LinkedHashMap<>();
      cells.put(signature.label().name(), scored.values(signature.label().name()));
      for (int index = 0; index < added.size(); index++) {
        cells.put(renamed.get(index).name(), cells(added.get(index), fold, scored));
      }
      batches.add(rows.get(fold).with(cells).select(schema.names()));
    }
    return context.table(schema, List.of(arrange.apply(Batch.concat(batches))));
  }

  private static Column withName(Column column, String name) {
    return new Column(name, column.type(), column.role(), column.className(), column.origin());
  }

  /** A class that a fold never saw has the probability 0 there. */
  private Values cells(Column wanted, int fold, Batch scored) {
    int[] same = new int[scored.rowCount()];
    return switch (wanted.role()) {
      case PART -> Texts.of(Part.VALIDATION.toString()).take(same);
      case IGNORED -> Longs.of(fold + 1L).take(same);
      default ->
          results.get(fold).scored().schema().columns().stream()
              .filter(
                  column ->
                      column.role() == wanted.role()
                          && column.className().equals(wanted.className()))
              .findFirst()
              .map(column -> scored.values(column.name()))
              .orElseGet(() -> new Numbers(new double[same.length]));
    };
  }
}
