package dev.opflow.data.shape;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.view.Wording;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Decides what becomes of the origin and the role of a column that an operator makes anew. */
public final class Origins {
  private final Set<String> features;

  /** For columns that are made from those of this table. */
  public Origins(Schema input) {
    features = input.features().stream().map(Column::name).collect(Collectors.toSet());
  }

  /** Whether a learner would be kept from this column, and so must be from all that comes of it. */
  public boolean isWithheld(Column column) {
    return !features.contains(column.name());
  }

  /**
   * The column as raw data, in its role. One that only its origin kept from learners is ignored.
   */
  public Column asSource(Column column, String name, ColumnType type) {
    Role role = column.role() == Role.FEATURE && isWithheld(column) ? Role.IGNORED : column.role();
    return new Column(name, type, role, column.className(), column.origin())
        .madeFrom(List.of(column));
  }

  /** The column as raw data, under its own name. */
  public Column asSource(Column column) {
    return asSource(column, column.name(), column.type());
  }

  /** A new source that sums up, or stacks, the cells of these columns. */
  public Column summaryOf(List<Column> columns, String name, ColumnType type) {
    Role role = columns.stream().anyMatch(this::isWithheld) ? Role.IGNORED : Role.FEATURE;
    return Column.of(name, type).withRole(role).madeFrom(columns);
  }

  /**
   * The schema in which no column leads back to raw columns of these names, because the names now
   * stand for other data. A model would otherwise compute it from the wrong column.
   */
  public static Schema apartFrom(Set<String> names, Schema schema) {
    Origins origins = new Origins(schema);
    Predicate<Column> leadsBack =
        Lineage.anyBehind(
            column -> column.origin() instanceof Origin.Source && names.contains(column.name()));
    return schema.map(column -> leadsBack.test(column) ? origins.asSource(column) : column);
  }

  /** The schema in which each further label, weight, part or prediction is ignored. */
  public static Schema withOneOfEachRole(Schema schema) {
    Set<Role> shared = Set.of(Role.FEATURE, Role.IGNORED, Role.PROBABILITY);
    Set<Role> taken = EnumSet.noneOf(Role.class);
    return schema.map(
        column ->
            shared.contains(column.role()) || taken.add(column.role())
                ? column
                : column.withRole(Role.IGNORED));
  }

  /** Says that a model will not repeat the steps behind these columns, if there are any. */
  public static void noticeForgotten(List<Column> columns, Feedback feedback) {
    List<String> prepared =
        columns.stream()
            .filter(column -> column.origin() instanceof Origin.Derived)
            .map(Column::name)
            .distinct()
            .toList();
    if (!prepared.isEmpty()) {
      feedback.notice(
          "A model that learns after this node takes its columns as raw data, and will not repeat the earlier preparation of %s. To keep that in the model, prepare after this node."
              .formatted(Wording.some(prepared)));
    }
  }

  /** The column, unless it is one of the marks that only a split or a resampler may write. */
  public static Column requireData(String setting, Column column) {
    if (column.role().isMark()) {
      throw new ProblemException(
          setting,
          "The column \"%s\" only says what each row is used for. Choose a column of your data."
              .formatted(column.name()));
    }
    return column;
  }
}
