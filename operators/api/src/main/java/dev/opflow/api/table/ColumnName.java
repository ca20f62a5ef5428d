package dev.opflow.api.table;

/**
 * A reference to a column. In settings it gives a column picker and a check that the column exists;
 * in a {@link Step} it declares an input.
 */
public record ColumnName(String name) {
  @Override
  public String toString() {
    return name;
  }
}
