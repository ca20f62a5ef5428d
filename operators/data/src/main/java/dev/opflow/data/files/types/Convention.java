package dev.opflow.data.files.types;

import java.util.Locale;

/** A habit of writing that decides what a cell such as 1,234 or 01/02/2024 means. */
enum Convention {
  /** Only cells that mean the same everywhere. */
  NONE,
  POINT,
  COMMA,
  DAY_FIRST,
  MONTH_FIRST,
  YEAR_FIRST;

  /** The convention that may fit the same cells, and give them other values. */
  Convention rival() {
    return switch (this) {
      case POINT -> COMMA;
      case COMMA -> POINT;
      case DAY_FIRST -> MONTH_FIRST;
      case MONTH_FIRST -> DAY_FIRST;
      case NONE, YEAR_FIRST -> this;
    };
  }

  boolean isOfNumbers() {
    return this == POINT || this == COMMA;
  }

  /** The setting that states it. */
  String setting() {
    return isOfNumbers() ? "decimal" : "dateOrder";
  }

  /** Its value in that setting. */
  String value() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
