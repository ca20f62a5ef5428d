package dev.opflow.api.table;

import dev.opflow.api.ProblemException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * The texts, such as -999, that a column's reader was told to take as missing. They mean the same
 * in a model's new rows, whatever read those.
 */
public record MissingMarks(Set<String> texts) {
  private static final MissingMarks NONE = new MissingMarks(Set.of());

  /** Those of a raw column. Any other has none. */
  public static MissingMarks of(Column column) {
    return column.origin() instanceof Origin.Source(_, List<String> missing) && !missing.isEmpty()
        ? new MissingMarks(missing.stream().map(TidyText::of).collect(Collectors.toSet()))
        : NONE;
  }

  /** The schema of a reader that took these texts as missing in every column. */
  public static Schema noted(Schema read, List<String> texts) {
    Origin origin = new Origin.Source(List.of(), texts);
    return texts.isEmpty()
        ? read
        : read.map(
            column ->
                new Column(
                    column.name(), column.type(), column.role(), column.className(), origin));
  }

  /** The marks that are values of that type, as {@link Values#numbers} gives them. */
  public double[] numbers(ColumnType type) {
    ColumnType parsed = type.isNumeric() ? ColumnType.NUMBER : type;
    return texts.stream()
        .mapToDouble(text -> number(text, parsed))
        .filter(number -> !Double.isNaN(number))
        .sorted()
        .toArray();
  }

  /** Whether some marks are no values of that type, and so would make a column of it text. */
  public boolean hasWordsFor(ColumnType type) {
    return numbers(type).length < texts.size();
  }

  /** The cells, with those that are marked made missing. */
  Values blanked(Values cells) {
    if (texts.isEmpty()) {
      return cells;
    } else if (cells instanceof Texts words) {
      return words.map(text -> texts.contains(TidyText.of(text)) ? null : text);
    }
    double[] marks = numbers(cells.type());
    double[] numbers = cells.numbers();
    IntPredicate isMarked = row -> Arrays.binarySearch(marks, numbers[row]) >= 0;
    int[] kept = new int[cells.size()];
    Arrays.setAll(kept, row -> isMarked.test(row) ? -1 : row);
    return cells.take(kept);
  }

  private static double number(String text, ColumnType type) {
    try {
      return Values.parse(type, List.of(text)).numbers()[0];
    } catch (ProblemException _) {
      return Double.NaN;
    }
  }
}
