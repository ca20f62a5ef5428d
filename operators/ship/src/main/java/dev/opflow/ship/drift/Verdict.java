package dev.opflow.ship.drift;

import java.util.Locale;

/** What a column's {@link Shift} amounts to. */
enum Verdict {
  NONE,
  SLIGHT,
  DRIFTED;

  /** The chance that rows like those in training raise an alarm in any column. */
  private static final double FALSE_ALARMS = 0.01;

  /**
   * A shift must be both large and beyond chance: in a few rows any share may be far off, and in a
   * million the least difference is significant.
   *
   * @param comparisons how many columns are tested
   */
  static Verdict on(Shift shift, double limit, int comparisons) {
    if (shift.pValue() >= FALSE_ALARMS / comparisons || shift.psi() < limit / 2) {
      return NONE;
    }
    return shift.psi() < limit ? SLIGHT : DRIFTED;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
