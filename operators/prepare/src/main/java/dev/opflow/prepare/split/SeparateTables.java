package dev.opflow.prepare.split;

import dev.opflow.api.Context;
import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Puts the tables of other parts below the training table, whose columns set the pattern. */
final class SeparateTables {

  private SeparateTables() {}

  /** The training columns with their origins, widened where need be, and then any others. */
  static Schema schema(Schema training, Map<Part, Schema> others, Feedback feedback) {
    if (others.isEmpty()) {
      return training;
    }
    if (!training.isExact() || !others.values().stream().allMatch(Schema::isExact)) {
      return Schema.unknown();
    }
    Map<String, Column> columns = new LinkedHashMap<>();
    training.columns().forEach(column -> columns.put(column.name(), column));
    others.forEach(
        (part, other) -> {
          compare(training, part, other, feedback);
          for (Column column : other.columns()) {
            columns.merge(column.name(), column.withRole(Role.IGNORED), SeparateTables::widened);
          }
        });
    return Schema.of(List.copyOf(columns.values()));
  }

  static Table stack(Table training, Map<Part, Table> others, Context context) {
    if (others.isEmpty()) {
      return training;
    }
    Map<Part, Schema> schemas = new EnumMap<>(Part.class);
    others.forEach((part, table) -> schemas.put(part, table.schema()));
    Schema schema = schema(training.schema(), schemas, context);
    Table first = Conversion.of(training, Part.TRAIN, schema, training);
    List<Table> rest = new ArrayList<>();
    others.forEach((part, table) -> rest.add(Conversion.of(table, part, schema, training)));
    if (context.cluster().isPresent()) {
      Cluster cluster = context.cluster().get();
      return cluster.table(
          schema,
          cluster.partitions(first).followedBy(rest.stream().map(cluster::partitions).toList()));
    }
    List<Batch> batches = new ArrayList<>(first.batches());
    rest.forEach(table -> batches.addAll(table.batches()));
    return context.table(schema, batches);
  }

  private static void compare(Schema training, Part part, Schema other, Feedback feedback) {
    training.columns().forEach(column -> refuseOneSidedStep(column, part, other));
    List<String> lacking = training.where(column -> !other.has(column.name())).names();
    List<String> surplus = other.where(column -> !training.has(column.name())).names();
    refuseOtherSpellings(lacking, surplus, part);
    if (lacking.size() == training.columns().size()) {
      throw new ProblemException(
          "The %s table shares no column with the training table. It has %s. Check that both have a header."
              .formatted(part, Wording.some(surplus)));
    }
    if (!lacking.isEmpty()) {
      feedback.notice(
          "The %s table lacks %s, so its rows are empty there."
              .formatted(part, Wording.some(lacking)));
    }
    if (!surplus.isEmpty()) {
      feedback.notice(
          "The training table lacks %s, which the %s table has. Nothing learns from that."
              .formatted(Wording.some(surplus), part));
    }
  }

  /** The training column's origin would be untrue of rows that skipped its steps. */
  private static void refuseOneSidedStep(Column column, Part part, Schema other) {
    boolean skipped =
        isComputed(column)
            && other.find(column.name()).filter(SeparateTables::isComputed).isEmpty()
            && column.sources().stream().allMatch(source -> other.has(source.name()));
    if (skipped) {
      throw new ProblemException(
          "The column \"%s\" was computed or changed in the training table, but not in the %s table. Move that node after the split, where it treats all rows alike."
              .formatted(column.name(), part));
    }
  }

  private static void refuseOtherSpellings(List<String> lacking, List<String> surplus, Part part) {
    Map<String, String> byLetters = new HashMap<>();
    surplus.forEach(name -> byLetters.put(letters(name), name));
    for (String name : lacking) {
      String twin = byLetters.get(letters(name));
      if (twin != null) {
        throw new ProblemException(
            "The training table has the column \"%s\" where the %s table has \"%s\". Rename one, so that they match."
                .formatted(name, part, twin));
      }
    }
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_.-]", "");
  }

  private static boolean isComputed(Column column) {
    return column.origin() instanceof Origin.Derived;
  }

  private static Column widened(Column column, Column other) {
    boolean widens =
        (column.type() == ColumnType.INTEGER && other.type() == ColumnType.NUMBER)
            // A step that makes dates would still give a model days, not microseconds.
            || (column.type() == ColumnType.DATE
                && other.type() == ColumnType.TIMESTAMP
                && !isComputed(column));
    return widens
        ? new Column(
            column.name(), other.type(), column.role(), column.className(), column.origin())
        : column;
  }
}
