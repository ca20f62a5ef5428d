package dev.opflow.api.table;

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
}
