package dev.opflow.engine.flow;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** The values that a parameter takes. */
public enum ParameterType {
  TEXT("text"),
  INTEGER("a whole number"),
  NUMBER("a number"),
  BOOLEAN("true or false"),
  DATE("a date such as 2024-12-31"),
  COLUMN("the name of a column"),
  FILE("the path of a file"),
  /** Whatever the setting that uses it takes, which that setting also checks. */
  SETTING("a value");

  private final String expected;

  ParameterType(String expected) {
    this.expected = expected;
  }

  /** As a flow file spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  String expected() {
    return expected;
  }

  boolean allows(JsonNode value) {
    return switch (this) {
      case TEXT, COLUMN, FILE -> value.isString();
      case INTEGER -> value.isNumber() && value.canConvertToLong() && isWhole(value);
      case NUMBER -> value.isNumber() && Double.isFinite(value.numberValue().doubleValue());
      case BOOLEAN -> value.isBoolean();
      case DATE -> value.isString() && isDate(value.asString());
      case SETTING -> true;
    };
  }

  boolean isText() {
    return switch (this) {
      case TEXT, COLUMN, FILE, DATE -> true;
      case INTEGER, NUMBER, BOOLEAN, SETTING -> false;
    };
  }

  private static boolean isWhole(JsonNode number) {
    return number.decimalValue().stripTrailingZeros().scale() <= 0;
  }

  private static boolean isDate(String text) {
    try {
      var _ = LocalDate.parse(text);
      return true;
    } catch (DateTimeParseException _) {
      return false;
    }
  }
}
