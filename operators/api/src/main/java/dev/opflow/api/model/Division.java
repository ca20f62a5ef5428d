package dev.opflow.api.model;

import dev.opflow.api.table.ColumnName;
import java.util.Optional;

/**
 * The rule by which a split divides rows. With no column, it is a plain random draw.
 *
 * @param stratify each part has the same mix of this column's values
 * @param group rows with the same value here stay in one part
 * @param time a model is only tested on rows that are later than all that it learned from
 */
public record Division(
    Optional<ColumnName> stratify, Optional<ColumnName> group, Optional<ColumnName> time) {
  /** Any row may go anywhere. */
  public static final Division RANDOM =
      new Division(Optional.empty(), Optional.empty(), Optional.empty());
}
