package dev.opflow.api.table;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Reads the text columns that say what a row is for. */
final class Marks {
  private Marks() {}

  static IntPredicate equalTo(Batch batch, Column column, Enum<?> mark) {
    Texts marks = Texts.from(batch.values(column.name()));
    int code = List.of(marks.dictionary()).indexOf(mark.toString());
    int[] codes = marks.codes();
    return row -> code >= 0 && codes[row] == code;
  }

  /** The rows with a mark, found without a branch, which random marks would mispredict. */
  static int[] rowsWith(Batch batch, Column column, Enum<?> mark) {
    Texts marks = Texts.from(batch.values(column.name()));
    int[] isWanted = new int[marks.dictionary().length + 1];
    int code = List.of(marks.dictionary()).indexOf(mark.toString());
    if (code < 0) {
      return new int[0];
    }
    isWanted[code + 1] = 1;
    int[] codes = marks.codes();
    int[] rows = new int[codes.length];
    int count = 0;
    for (int row = 0; row < codes.length; row++) {
      rows[count] = row;
      count += isWanted[codes[row] + 1];
    }
    return Arrays.copyOf(rows, count);
  }
}
