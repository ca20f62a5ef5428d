package dev.opflow.api.table;

import java.util.Locale;

/** What a column holds. */
public enum ColumnType {
  INTEGER,
  NUMBER,
  TEXT,
  BOOLEAN,
  DATE,
  TIMESTAMP;

  /** Whether this is {@link #INTEGER} or {@link #NUMBER}. */
  public boolean isNumeric() {
    return this == INTEGER || this == NUMBER;
  }

  /** The name that users see. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
