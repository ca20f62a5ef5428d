package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Distinct;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.evaluate.explore.group.Grouper;
import dev.opflow.evaluate.explore.group.Pieces;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses columns that are worth drawing, from a glance at some rows. */
final class Defaults {
  private static final int GLANCED_ROWS = 1_000;
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?i:(.*[ _.-])?id)|.*[a-z]I[dD]|Unnamed: 0");

  private final Schema schema;
  private final Batch glance;
  private final Map<String, Integer> variety = new HashMap<>();

  Defaults(Table table) {
    schema = table.schema();
    // Another seed should draw another sample, but never other columns.
    glance =
        Pieces.take(
            table, Pieces.scattered(table.rowCount(), GLANCED_ROWS, new SplittableRandom(0)));
  }

  /** Refuses a table that has too few columns of a fitting type for a chart to choose from. */
  static void require(Schema schema, int count, Predicate<ColumnType> fits, String what) {
    long fitting = schema.columns().stream().map(Column::type).filter(fits).count();
    if (schema.isExact() && fitting < count) {
      throw new ProblemException(
          "This chart needs %s, but the table has %s."
              .formatted(what, fitting == 0 ? "none" : "only " + fitting));
    }
  }

  static boolean isTime(ColumnType type) {
    return type == ColumnType.DATE || type == ColumnType.TIMESTAMP;
  }

  static boolean isMeasurable(ColumnType type) {
    return type.isNumeric() || isTime(type);
  }

  /** Numeric columns that say something: those with many values or, failing that, with a few. */
  List<Column> measurements(int least, int most) {
    List<Column> found = best(most, List.of(this::isMeasurement));
    return found.size() >= least
        ? found
        : best(
            least,
            List.of(
                this::isMeasurement,
                column -> isNumber(column) && variety(column) > 1 && !isIdentifier(column),
                column -> isTime(column.type()),
                Defaults::isNumber));
  }

  /** The best of the numeric columns, of which there is one. */
  Column number() {
    return Stream.concat(measurements(1, 1).stream(), schema.columns().stream())
        .filter(Defaults::isNumber)
        .findFirst()
        .orElseThrow();
  }

  /** The column whose few values best divide the rows: the label, or else text before numbers. */
  Optional<Column> divider() {
    return best(1, dividers()).stream().findFirst();
  }

  /** A column to count the values of. Any will do at a pinch. */
  Column category() {
    List<Predicate<Column>> tests = new ArrayList<>(dividers());
    tests.add(column -> column.type() == ColumnType.TEXT && variety(column) < glance.rowCount());
    tests.add(column -> variety(column) > 1 && !isIdentifier(column));
    tests.add(_ -> true);
    return best(1, tests).getFirst();
  }

  /** What the rows follow: a time, or else a number that rises with them. */
  Optional<Column> course() {
    List<Predicate<Column>> tests =
        List.of(
            column -> isTime(column.type()) && variety(column) > 1,
            column -> isNumber(column) && rises(column));
    return best(1, tests).stream().findFirst();
  }

  private List<Predicate<Column>> dividers() {
    Predicate<Column> hasFewValues =
        column -> variety(column) > 1 && variety(column) <= Grouper.MAX_COLORS;
    Predicate<Column> divides =
        hasFewValues.and(column -> variety(column) < glance.rowCount() && !column.role().isMark());
    return List.of(
        column -> column.role() == Role.LABEL && hasFewValues.test(column),
        column -> !isMeasurable(column.type()) && divides.test(column),
        column -> column.type() == ColumnType.INTEGER && divides.test(column));
  }

  /** The first columns that pass the first test, then those that pass the next, and so on. */
  private List<Column> best(int count, List<Predicate<Column>> tests) {
    List<Column> columns =
        schema.columns().stream().sorted(Comparator.comparingInt(Defaults::priority)).toList();
    return tests.stream()
        .flatMap(test -> columns.stream().filter(test))
        .distinct()
        .limit(count)
        .toList();
  }

  /** Integers come late, since many are codes. */
  private static int priority(Column column) {
    return switch (column.role()) {
      case LABEL -> 0;
      case FEATURE -> column.type() == ColumnType.INTEGER ? 2 : 1;
      default -> 3;
    };
  }

  private boolean isMeasurement(Column column) {
    return isNumber(column)
        && column.role() != Role.IGNORED
        && variety(column) > Math.min(Grouper.MAX_COLORS, glance.rowCount() / 2)
        && !isIdentifier(column);
  }

  private static boolean isNumber(Column column) {
    return column.type().isNumeric();
  }

  private boolean isIdentifier(Column column) {
    return IDENTIFIER.matcher(column.name()).matches()
        || (column.type() == ColumnType.INTEGER && rises(column));
  }

  private boolean rises(Column column) {
    double[] numbers = glance.numbers(column.reference());
    return IntStream.range(1, numbers.length).allMatch(row -> numbers[row] > numbers[row - 1]);
  }

  /** The number of different values at a glance. */
  private int variety(Column column) {
    return variety.computeIfAbsent(
        column.name(), name -> Distinct.of(glance.values(name)).firstRows().length);
  }
}
