package dev.opflow.api.onnx;

import dev.opflow.api.table.ColumnType;

/** What a tensor holds, under the names that ONNX uses. */
public enum Element {
  FLOAT,
  DOUBLE,
  INT64,
  BOOL,
  STRING;

  /** What holds a column of that type. */
  public static Element of(ColumnType type) {
    return type == ColumnType.TEXT ? STRING : DOUBLE;
  }
}
