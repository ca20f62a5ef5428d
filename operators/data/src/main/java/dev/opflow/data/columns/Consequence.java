package dev.opflow.data.columns;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.shape.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a rule puts in a cell: a typed value, the row's cell of a column, or else nothing.
 *
 * @param value never empty text
 */
record Consequence(Optional<String> value, Optional<ColumnName> column) {
  /** A number with a leading zero or a plus is a code, which stays as it is written. */
  private static final Pattern CODE = Pattern.compile("\\+.*|-?0\\d.*|-?\\d{19,}");

  static Consequence of(String setting, Optional<String> typed, Optional<ColumnName> column) {
    Optional<String> value = typed.filter(text -> !text.isEmpty());
    if (value.isPresent() && column.isPresent()) {
      throw new ProblemException(
          setting,
          "Give either the value \"%s\" or the column \"%s\", not both."
              .formatted(value.get(), column.get()));
    }
    return new Consequence(value, column);
  }

  /** The stated type, or else the first that holds all of these. */
  static ColumnType typeOf(List<Consequence> all, Optional<ColumnType> stated, Schema schema) {
    if (stated.isEmpty()) {
      return Stream.of(
              ColumnType.INTEGER,
              ColumnType.NUMBER,
              ColumnType.BOOLEAN,
              ColumnType.DATE,
              ColumnType.TIMESTAMP)
          .filter(
              type ->
                  all.stream()
                      .allMatch(
                          one -> one.fits(type, schema) && !(type.isNumeric() && one.isCode())))
          .findFirst()
          .orElse(ColumnType.TEXT);
    }
    for (Consequence one : all) {
      if (!one.fits(stated.get(), schema)) {
        throw new ProblemException(
            "type",
            "\"%s\" is not of the type %s. Change it, or choose another type."
                .formatted(
                    one.value.orElseGet(() -> one.column.orElseThrow().name()), stated.get()));
      }
    }
    return stated.get();
  }

  /** The first of that many tests that each row passes, or else their number. */
  static int[] choose(int testCount, IntFunction<boolean[]> test, int rowCount) {
    int[] choices = new int[rowCount];
    Arrays.fill(choices, testCount);
    for (int index = 0; index < testCount; index++) {
      boolean[] passes = test.apply(index);
      int distance = testCount - index;
      for (int row = 0; row < rowCount; row++) {
        // Arithmetic, since a branch on the answer would be a coin toss.
        choices[row] = Math.min(choices[row], testCount - distance * (passes[row] ? 1 : 0));
      }
    }
    return choices;
  }

  /** Each row's cell, by the consequence that was chosen for it. */
  static Values pick(List<Consequence> all, int[] choices, ColumnType typeInFlow, Batch rows) {
    List<ColumnName> copied = all.stream().flatMap(one -> one.column.stream()).distinct().toList();
    List<Values> copies =
        copied.stream().map(name -> Cells.narrow(rows.values(name), typeInFlow)).toList();
    // A model may be given fractions where the flow had integers.
    ColumnType type =
        typeInFlow == ColumnType.INTEGER && copies.stream().anyMatch(Numbers.class::isInstance)
            ? ColumnType.NUMBER
            : typeInFlow;
    List<Values> pieces = new ArrayList<>(List.of(constants(all, type)));
    if (copies.isEmpty()) {
      return pieces.getFirst().take(choices);
    }
    for (int index = 0; index < copies.size(); index++) {
      Values cells = copies.get(index);
      pieces.add(
          type == ColumnType.TEXT
              ? Texts.from(cells)
              : Cells.widen(copied.get(index).name(), cells, type));
    }
    int[] copyOf =
        all.stream().mapToInt(one -> one.column.map(copied::indexOf).orElse(-1)).toArray();
    int[] places = new int[choices.length];
    for (int row = 0; row < places.length; row++) {
      int copy = copyOf[choices[row]];
      places[row] = copy < 0 ? choices[row] : all.size() + copy * places.length + row;
    }
    return Values.concat(pieces).take(places);
  }

  /** The typed value as one cell, which is missing if there is none. */
  Values constant(ColumnType type) {
    return value.map(text -> parse(text, type)).orElseGet(() -> Cells.missing(type, 1));
  }

  @Override
  public String toString() {
    return column.map(name -> "= " + name).or(() -> value).orElse("");
  }

  private static Values constants(List<Consequence> all, ColumnType type) {
    return Values.concat(all.stream().map(one -> one.constant(type)).toList());
  }

  private static Values parse(String text, ColumnType type) {
    return Values.parse(type, List.of(spell(text, type)));
  }

  private static String spell(String text, ColumnType type) {
    if (type == ColumnType.TIMESTAMP) {
      return text.contains(":") ? text.strip().replace(' ', 'T') : text.strip() + "T00:00";
    }
    return type == ColumnType.TEXT ? text : text.strip();
  }

  private boolean isCode() {
    return value.filter(CODE.asMatchPredicate()).isPresent();
  }

  private boolean fits(ColumnType type, Schema schema) {
    if (column.isPresent()) {
      return type == ColumnType.TEXT
          || Cells.commonType(type, schema.column(column.get()).type()).equals(Optional.of(type));
    }
    try {
      value.ifPresent(text -> parse(text, type));
      return true;
    } catch (ProblemException _) {
      return false;
    }
  }
}
