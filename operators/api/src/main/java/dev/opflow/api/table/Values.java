package dev.opflow.api.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one column in one batch. The arrays are exposed for speed and shared between tables:
 * never write to one after handing it over.
 */
public sealed interface Values permits Numbers, Longs, Texts {
  /** The type of the column that these cells belong to. */
  ColumnType type();

  /** The number of cells. */
  int size();

  /** Whether the cell is empty. */
  boolean isMissing(int row);

  /** The cell as it is shown and written, with dates in ISO form; null if it is missing. */
  @Nullable String text(int row);

  /**
   * The cells as doubles, with NaN for missing ones: booleans as 0 and 1, dates as days and
   * timestamps as microseconds since 1970. Text has no such form.
   */
  double[] numbers();

  /** The cells at these rows, in that order. A row of -1 gives a missing cell. */
  Values take(int[] rows);

  /** The cells from {@code start} up to, but without, {@code end}. */
  Values slice(int start, int end);

  /** The number of empty cells. */
  int missingCount();

  /** No cells. */
  static Values empty(ColumnType type) {
    return parse(type, List.of());
  }

  /**
   * The inverse of {@link #text}; null gives a missing cell.
   *
   * @throws ProblemException if a text does not spell a value of the type
   */
  static Values parse(ColumnType type, List<? extends @Nullable String> texts) {
    return Spelling.parse(type, texts);
  }

  /** The pieces, of which there is at least one and all of one type, end to end. */
  static Values concat(List<Values> pieces) {
    if (pieces.size() == 1) {
      return pieces.getFirst();
    }
    int size = Math.toIntExact(pieces.stream().mapToLong(Values::size).sum());
    return switch (pieces.getFirst()) {
      case Numbers _ -> Numbers.join(pieces, size);
      case Longs first -> Longs.join(first.type(), pieces, size);
      case Texts _ -> Texts.join(pieces, size);
    };
  }
}
