package dev.opflow.data.files.types;

/**
 * How much a cell may differ from the plain spelling of its type.
 *
 * @param isStated whether the type or the convention is the user's choice, and no guess
 * @param currency the one currency sign that a guessed column of numbers may have, or none
 */
record Leeway(boolean isStated, String currency) {
  static final Leeway STATED = new Leeway(true, "");
}
