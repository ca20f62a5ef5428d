package dev.opflow.data.files.text;

/** How a kind of text file spells a table. Several threads use it at once. */
public interface RowStyle {
  /** What stands before the first row. */
  String opening();

  /** What stands between two rows. */
  String betweenRows();

  /** What stands after the last row. */
  String closing(boolean hasRows);

  /** What stands before the cell of a column. */
  String beforeCell(int column);

  /** What stands after a row's last cell. */
  String afterRow();

  /** A missing cell. */
  String missing();

  /** What is added to the start of a row whose cells are all missing. */
  String emptyRowMark();

  /** A cell of text. */
  String text(String text);

  /** A cell that is neither text nor a finite number nor a truth value, such as a date. */
  String literal(String spelling);
}
