package dev.opflow.api.table;

import java.util.Locale;

/**
 * How a resampler marks a training row, in a text column with {@link Role#SAMPLING}. The mark of an
 * ordinary row is missing. Only a learner's fitting heeds the marks.
 *
 * <p>A resampler that invents rows also adds integer columns with that role. In those, a real row
 * has a number of its own, and an invented one has the numbers of the rows that it was made from.
 */
public enum Sampling {
  /** A copy or an invention: fitted on, but never scored, held back or written. */
  ADDED,
  /** A real row that fitting leaves out. */
  SKIPPED;

  /** The spelling in the sampling column. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
