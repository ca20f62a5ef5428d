package dev.opflow.data.files.types;

import dev.opflow.api.table.ColumnType;

/** The ways to read a column, narrowest first. A column takes the first that fits all its cells. */
enum Reading {
  /** Text, as long as every cell is blank or a word for a missing value. */
  NOTHING(ColumnType.TEXT, Convention.NONE),
  INTEGER(ColumnType.INTEGER, Convention.NONE),
  NUMBER(ColumnType.NUMBER, Convention.NONE),
  INTEGER_POINT(ColumnType.INTEGER, Convention.POINT),
  NUMBER_POINT(ColumnType.NUMBER, Convention.POINT),
  INTEGER_COMMA(ColumnType.INTEGER, Convention.COMMA),
  NUMBER_COMMA(ColumnType.NUMBER, Convention.COMMA),
  BOOLEAN(ColumnType.BOOLEAN, Convention.NONE),
  DATE(ColumnType.DATE, Convention.NONE),
  TIMESTAMP(ColumnType.TIMESTAMP, Convention.NONE),
  DATE_DAY_FIRST(ColumnType.DATE, Convention.DAY_FIRST),
  TIMESTAMP_DAY_FIRST(ColumnType.TIMESTAMP, Convention.DAY_FIRST),
  DATE_MONTH_FIRST(ColumnType.DATE, Convention.MONTH_FIRST),
  TIMESTAMP_MONTH_FIRST(ColumnType.TIMESTAMP, Convention.MONTH_FIRST),
  DATE_YEAR_FIRST(ColumnType.DATE, Convention.YEAR_FIRST),
  TIMESTAMP_YEAR_FIRST(ColumnType.TIMESTAMP, Convention.YEAR_FIRST),
  TEXT(ColumnType.TEXT, Convention.NONE);

  private final ColumnType type;
  private final Convention convention;

  Reading(ColumnType type, Convention convention) {
    this.type = type;
    this.convention = convention;
  }

  ColumnType type() {
    return type;
  }

  Convention convention() {
    return convention;
  }

  boolean isOfTime() {
    return type == ColumnType.DATE || type == ColumnType.TIMESTAMP;
  }

  CellScanner scanner(Leeway leeway) {
    return switch (type) {
      case INTEGER, NUMBER -> new NumberScanner(type, convention, leeway);
      case DATE, TIMESTAMP -> new TimeScanner(type, convention, leeway.isStated());
      case BOOLEAN -> new BooleanScanner(leeway.isStated());
      case TEXT -> throw new IllegalStateException("text needs no scanner");
    };
  }
}
