package dev.opflow.data.combine;

import dev.opflow.api.Feedback;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.data.shape.Cells;
import dev.opflow.data.shape.Origins;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of a join: the left table's, and then the right table's other than its keys. A model
 * knows raw columns by name alone, so a column whose origin would lead it to the other table's
 * column of some name becomes a new source.
 */
final class JoinColumns {
  private final Schema left;
  private final Schema right;

  /** The keys whose left column must take the right cells of rows that have no left ones. */
  private final List<JoinKey> mergedKeys;

  /** The name in the result for each right column that it has. */
  private final Map<String, String> names = new LinkedHashMap<>();

  private final List<Column> forgotten = new ArrayList<>();
  private final Schema schema;

  JoinColumns(Schema left, Schema right, List<JoinKey> keys, Join.Kind kind) {
    this.left = left;
    this.right = right;
    this.mergedKeys = kind.keepsLoneRightRows() ? keys : List.of();
    this.schema = kind.addsColumns() ? joined(keys) : left;
  }

  Schema schema() {
    return schema;
  }

  Schema neededOfRight() {
    Set<Column> keys = mergedKeys.stream().map(JoinKey::right).collect(Collectors.toSet());
    return right.where(column -> names.containsKey(column.name()) || keys.contains(column));
  }

  /** Rows of the two tables side by side. The test tells those that have no left cells. */
  Batch combine(Batch leftRows, Batch rightRows, IntPredicate lacksLeft) {
    Map<String, Values> cells = new HashMap<>();
    names.forEach((old, name) -> cells.put(name, rightRows.values(old)));
    int count = leftRows.rowCount();
    for (JoinKey key : mergedKeys) {
      String name = key.left().name();
      ColumnType type = schema.column(name).type();
      Values both =
          Values.concat(
              List.of(
                  Cells.widen(name, leftRows.values(name), type),
                  Cells.widen(name, rightRows.values(key.right().name()), type)));
      cells.put(
          name,
          both.take(
              IntStream.range(0, count)
                  .map(row -> lacksLeft.test(row) ? count + row : row)
                  .toArray()));
    }
    return leftRows.with(cells);
  }

  void explain(Feedback feedback) {
    List<String> renamed = names.keySet().stream().filter(left::has).toList();
    if (!renamed.isEmpty()) {
      feedback.notice(
          "Both tables have %s. What comes from the right table is now called %s."
              .formatted(
                  Wording.some(renamed), Wording.some(renamed.stream().map(names::get).toList())));
    }
    Origins.noticeForgotten(forgotten, feedback);
  }

  private Schema joined(List<JoinKey> keys) {
    List<Column> added = rightColumns(keys);
    Set<String> rightSources = sourceNames(added);
    rightSources.removeAll(sharedKeys(keys));
    Schema kept = Origins.apartFrom(rightSources, withWidenedKeys());
    left.columns().stream()
        .filter(column -> !column.origin().equals(kept.column(column.name()).origin()))
        .forEach(forgotten::add);
    return Origins.withOneOfEachRole(
        Schema.of(Stream.concat(kept.columns().stream(), added.stream()).toList()));
  }

  private Schema withWidenedKeys() {
    Schema widened = left;
    for (JoinKey key : mergedKeys) {
      if (key.type() != key.left().type()) {
        widened =
            widened.with(new Origins(left).asSource(key.left(), key.left().name(), key.type()));
      }
    }
    return widened;
  }

  private List<Column> rightColumns(List<JoinKey> keys) {
    Set<Column> keyColumns = keys.stream().map(JoinKey::right).collect(Collectors.toSet());
    Set<String> contested = sourceNames(left.columns());
    contested.addAll(left.names());
    contested.removeAll(sharedKeys(keys));
    Set<String> behindLabel = sourceNames(left.find(Role.LABEL).stream().toList());
    Set<String> taken = new HashSet<>(left.names());
    taken.addAll(right.names());
    Origins origins = new Origins(right);
    List<Column> columns = new ArrayList<>();
    for (Column column :
        right.where(one -> !keyColumns.contains(one) || isOnlyPart(one)).columns()) {
      String name =
          left.has(column.name())
              ? Schema.freshName(column.name(), taken::contains)
              : column.name();
      taken.add(name);
      names.put(column.name(), name);
      Set<String> sources = sourceNames(List.of(column));
      if (name.equals(column.name()) && Collections.disjoint(contested, sources)) {
        columns.add(column);
      } else {
        forgotten.add(column);
        Column source = origins.asSource(column, name, column.type());
        columns.add(
            Collections.disjoint(behindLabel, sources) ? source : source.withRole(Role.IGNORED));
      }
    }
    return columns;
  }

  private boolean isOnlyPart(Column column) {
    return column.role() == Role.PART && left.find(Role.PART).isEmpty();
  }

  /** Raw keys of one name hold the same value on both sides. */
  private static Set<String> sharedKeys(List<JoinKey> keys) {
    return keys.stream()
        .filter(key -> key.left().name().equals(key.right().name()))
        .filter(
            key ->
                key.left().origin() instanceof Origin.Source
                    && key.right().origin() instanceof Origin.Source)
        .map(key -> key.left().name())
        .collect(Collectors.toSet());
  }

  private static Set<String> sourceNames(List<Column> columns) {
    return new Lineage(columns)
        .sources().stream().map(Column::name).collect(Collectors.toCollection(HashSet::new));
  }
}
