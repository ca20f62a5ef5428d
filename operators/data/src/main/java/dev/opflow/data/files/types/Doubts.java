package dev.opflow.data.files.types;

import dev.opflow.api.ProblemException;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Provenance;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Settles columns whose every cell has two meanings, or else asks the user. */
final class Doubts {
  private final Collection<Evidence> columns;
  private final Provenance.Habit habit;
  private final Inferences inferences;
  private final Set<Convention> proven = EnumSet.noneOf(Convention.class);

  Doubts(Collection<Evidence> columns, Provenance.Habit habit, Inferences inferences) {
    this.columns = columns;
    this.habit = habit;
    this.inferences = inferences;
    columns.stream()
        .filter(column -> column.rival().isEmpty())
        .forEach(column -> proven.add(column.reading().convention()));
  }

  /** Settles what can be settled, and gives the question about the first column that cannot. */
  Optional<ProblemException> settle() {
    Optional<ProblemException> question = Optional.empty();
    for (Evidence column : columns) {
      if (column.rival().isPresent()) {
        Convention first = column.reading().convention();
        Example cell =
            column
                .misfit(column.longestLasting(reading -> isNeutral(reading, column)).orElseThrow())
                .orElseThrow();
        Optional<Convention> choice = byOtherColumns(first).or(() -> byHabit(column, cell));
        if (choice.isEmpty() && question.isEmpty()) {
          question = Optional.of(question(column, cell));
        }
        column.exclude(choice.orElse(first).rival());
      }
    }
    return question;
  }

  private static boolean isNeutral(Reading reading, Evidence column) {
    return reading.convention() == Convention.NONE
        && (column.reading().isOfTime() ? reading.isOfTime() : reading.type().isNumeric());
  }

  private Optional<Convention> byOtherColumns(Convention first) {
    if (proven.contains(first) == proven.contains(first.rival())) {
      return Optional.empty();
    }
    return Optional.of(proven.contains(first) ? first : first.rival());
  }

  private Optional<Convention> byHabit(Evidence column, Example cell) {
    if (column.reading().isOfTime()) {
      return Optional.empty();
    }
    boolean hasComma = cell.text().contains(",");
    if (habit == Provenance.Habit.POINT) {
      return Optional.of(Convention.POINT);
    } else if (hasComma != (habit == Provenance.Habit.COMMA)) {
      return Optional.empty();
    }
    Convention usual = hasComma ? Convention.COMMA : Convention.POINT;
    inferences.notice(
        "In the column %s, the %s of %s is read as the decimal mark, though it could separate thousands."
            .formatted(Inferences.quote(column.name()), usual.value(), cell),
        "It separates thousands",
        usual.setting(),
        usual.rival().value());
    return Optional.of(usual);
  }

  private static ProblemException question(Evidence column, Example cell) {
    Convention first = column.reading().convention();
    String message =
        first.isOfNumbers()
            ? "The column %s has %s, and no cell shows whether that sign marks decimals or thousands. Set the decimal mark to point or comma."
            : "The column %s has %s, and no cell shows whether the day or the month comes first. Set the date order to day-first or month-first.";
    // Nothing is suggested: a click should not stand in for knowing the answer.
    return new ProblemException(
        first.setting(), message.formatted(Inferences.quote(column.name()), cell));
  }
}
