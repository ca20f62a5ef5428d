package dev.opflow.data.files.text;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * CSV as in RFC 4180, or the same with tabs.
 *
 * @param guardsFormulas whether text that a spreadsheet would run gets a {@link FormulaGuard}
 */
public record DelimitedStyle(
    List<String> names, char separator, boolean guardsFormulas, boolean hasByteOrderMark)
    implements RowStyle {
  /** Any separator is quoted, so that no reader can take it for this file's. */
  private static final String SPECIAL = "\",;|\t\r\n";

  @Override
  public String opening() {
    return names.stream()
        .map(this::text)
        .collect(joining(String.valueOf(separator), hasByteOrderMark ? "\uFEFF" : "", "\n"));
  }

  @Override
  public String betweenRows() {
    return "";
  }

  @Override
  public String closing(boolean hasRows) {
    return "";
  }

  @Override
  public String beforeCell(int column) {
    return column == 0 ? "" : String.valueOf(separator);
  }

  @Override
  public String afterRow() {
    return "\n";
  }

  @Override
  public String missing() {
    return "";
  }

  /** Readers skip a line that holds nothing but separators. */
  @Override
  public String emptyRowMark() {
    return "\"\"";
  }

  @Override
  public String text(String text) {
    String safe = guardsFormulas && FormulaGuard.isNeeded(text) ? FormulaGuard.MARK + text : text;
    // With one column, no separator shows that a space or a colon is none.
    boolean needsQuotes = names.size() == 1 && !safe.chars().allMatch(Character::isLetterOrDigit);
    for (int i = 0; i < SPECIAL.length() && !needsQuotes; i++) {
      needsQuotes = safe.indexOf(SPECIAL.charAt(i)) >= 0;
    }
    return needsQuotes ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
  }

  @Override
  public String literal(String spelling) {
    return spelling;
  }
}
