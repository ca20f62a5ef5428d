package dev.opflow.prepare.split;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Texts;
import java.util.Locale;

/** Reads the parts from a column, in their usual spellings. */
final class StatedParts {
  private StatedParts() {}

  static Parts read(Batch rows, ColumnName column) {
    Texts stated = Texts.from(rows.values(column));
    int[] codes = stated.lookUp(StatedParts::codeOf);
    for (int row = 0; row < codes.length; row++) {
      if (codes[row] < 0) {
        throw new ProblemException(
            "column",
            "In row %d, the column \"%s\" %s. Every row must say train, validation or test."
                .formatted(
                    row + 1,
                    column,
                    stated.isMissing(row)
                        ? "is empty"
                        : "says \"%s\"".formatted(stated.text(row))));
      }
    }
    return new Parts(codes);
  }

  private static int codeOf(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "train", "training" -> Parts.TRAIN;
      case "validation", "valid", "val" -> Parts.VALIDATION;
      case "test", "testing" -> Parts.TEST;
      default -> -1;
    };
  }
}
