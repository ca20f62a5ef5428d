package dev.opflow.api.model;

import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.OutputFile;

/** Model files. Whatever cannot be done throws a {@link ProblemException} that says why. */
public interface ModelStore {
  /** How the name of a model file ends. */
  String ENDING = ".opmodel";

  /** The model in a file. */
  Model load(InputFile file);

  /**
   * Saves a model atomically, and keeps what the file held as an earlier version. A file that has
   * this very model already is left untouched.
   */
  Saved save(OutputFile file, Model model);

  /**
   * What saving did.
   *
   * @param version counted from 1
   * @param isNew false if the file had this model already
   */
  record Saved(int version, boolean isNew, long bytes) {}
}
