package dev.opflow.prepare.gaps;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the filling that the user states. */
final class Constant {
  private Constant() {}

  /** Whether columns of a type are filled by default: a 0 is not meant for text. */
  static boolean suits(Optional<String> value, ColumnType type) {
    if (type == ColumnType.TEXT && value.isPresent()) {
      return Stream.of(ColumnType.values())
          .noneMatch(other -> other != ColumnType.TEXT && read(value, other).isPresent());
    }
    return read(value, type).isPresent();
  }

  /** The filling for a column, as one cell. */
  static Values of(Optional<String> value, Column column) {
    return read(value, column.type())
        .orElseThrow(
            () ->
                new ProblemException(
                    "value",
                    "The column \"%s\" is of the type %s, and %s. Give a value such as %s."
                        .formatted(
                            column.name(),
                            column.type(),
                            value.map("\"%s\" is not"::formatted).orElse("has no usual filling"),
                            example(column.type()))));
  }

  private static Optional<Values> read(Optional<String> value, ColumnType type) {
    Optional<String> usual =
        type == ColumnType.TEXT
            ? Optional.of("missing")
            : Optional.of("0").filter(_ -> type.isNumeric());
    try {
      return value.or(() -> usual).map(text -> Values.parse(type, List.of(text)));
    } catch (ProblemException _) {
      return type == ColumnType.INTEGER ? read(value, ColumnType.NUMBER) : Optional.empty();
    }
  }

  private static String example(ColumnType type) {
    return switch (type) {
      case BOOLEAN -> "false";
      case DATE -> "2024-01-31";
      case TIMESTAMP -> "2024-01-31T12:00:00";
      case INTEGER, NUMBER, TEXT -> "0";
    };
  }
}
