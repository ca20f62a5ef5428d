package dev.opflow.neural;

/** Where the settings that the user leaves open come from. */
public enum Preset {
  /** The strongest recipe for tables, which may improve from release to release. */
  AUTO,
  /** scikit-learn's defaults on standardised inputs. It never changes. */
  TEXTBOOK
}
