package dev.opflow.api.table;

import java.util.Locale;

/** The share of a split that a row belongs to. */
public enum Part {
  TRAIN,
  VALIDATION,
  TEST;

  /** The spelling in the part column and in reports. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
