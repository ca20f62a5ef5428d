package dev.opflow.data.files.json;

import dev.opflow.data.files.text.RowStyle;
import java.util.List;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * One object to a line. JSON has no infinity, so that is written as text.
 *
 * @param isList whether the objects form one list, and not JSON Lines
 */
public record JsonStyle(List<String> names, boolean isList) implements RowStyle {
  @Override
  public String opening() {
    return isList ? "[\n" : "";
  }

  @Override
  public String betweenRows() {
    return isList ? ",\n" : "\n";
  }

  @Override
  public String closing(boolean hasRows) {
    return (hasRows ? "\n" : "") + (isList ? "]\n" : "");
  }

  @Override
  public String beforeCell(int column) {
    return (column == 0 ? "{" : ",") + text(names.get(column)) + ":";
  }

  @Override
  public String afterRow() {
    return "}";
  }

  @Override
  public String missing() {
    return "null";
  }

  @Override
  public String emptyRowMark() {
    return "";
  }

  @Override
  public String text(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString();
  }

  @Override
  public String literal(String spelling) {
    return '"' + spelling + '"';
  }
}
