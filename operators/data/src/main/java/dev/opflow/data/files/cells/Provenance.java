package dev.opflow.data.files.cells;

/**
 * Where cells come from.
 *
 * @param unit what the file is counted in: {@code line} or {@code row}
 * @param file the file's name if several are read, and otherwise empty
 * @param habit the decimal mark that files of this kind usually have
 */
public record Provenance(String unit, String file, Habit habit) {
  /** The decimal mark that a kind of file usually has. */
  public enum Habit {
    POINT,
    COMMA,
    NONE
  }

  /** A place for a message, such as {@code line 7 of "may.csv"}. */
  public String place(long line) {
    return unit + " " + line + (file.isEmpty() ? "" : " of \"" + file + "\"");
  }
}
