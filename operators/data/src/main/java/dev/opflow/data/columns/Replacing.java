package dev.opflow.data.columns;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.columns.ReplaceValues.Replaced;
import dev.opflow.data.columns.ReplaceValues.Replacement;
import dev.opflow.data.columns.ReplaceValues.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out the replacements of one column. */
final class Replacing {
  private final Replaced step;
  private final int unchanged;

  /** The first replacement for each text that is looked for. Empty text stands for a gap. */
  private final Map<String, Integer> byText;

  private final Optional<Pattern> pieces;

  /**
   * The new cells.
   *
   * @param choices the first replacement that each row met, or one past the last
   */
  record Result(Values cells, int[] choices) {}

  Replacing(Replaced step) {
    this.step = step;
    unchanged = step.replacements().size();
    byText = step.ignoreCase() ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new HashMap<>();
    for (int index = 0; index < unchanged; index++) {
      byText.putIfAbsent(step.replacements().get(index).find(), index);
    }
    String anyPiece =
        step.replacements().stream()
            .map(Replacement::find)
            .filter(find -> !find.isEmpty())
            .map(Pattern::quote)
            .collect(Collectors.joining("|"));
    pieces =
        step.scope() == Scope.PIECE && !anyPiece.isEmpty()
            ? Optional.of(
                Pattern.compile(
                    anyPiece,
                    step.ignoreCase() ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0))
            : Optional.empty();
  }

  ColumnName column() {
    return step.column();
  }

  Result apply(Batch rows) {
    if (rows.values(column()) instanceof Texts texts) {
      return replace(texts);
    }
    List<Condition> conditions = conditions(column(), step.replacements());
    int[] choices =
        Consequence.choose(
            conditions.size(), index -> conditions.get(index).passing(rows), rows.rowCount());
    return new Result(
        Consequence.pick(consequences(column(), step.replacements()), choices, step.type(), rows),
        choices);
  }

  static List<Condition> conditions(ColumnName column, List<Replacement> replacements) {
    return replacements.stream()
        .map(Replacement::find)
        .map(
            find ->
                new Condition(
                    column,
                    find.isEmpty() ? Comparison.MISSING : Comparison.EQUALS,
                    Optional.of(find),
                    Optional.empty(),
                    List.of(),
                    false))
        .toList();
  }

  /** Each new value, and then the cell as it was. */
  static List<Consequence> consequences(ColumnName column, List<Replacement> replacements) {
    return Stream.concat(
            replacements.stream()
                .map(
                    one ->
                        Consequence.of("replacements", Optional.of(one.with()), Optional.empty())),
            Stream.of(new Consequence(Optional.empty(), Optional.of(column))))
        .toList();
  }

  /** Works on each different text once. A gap takes the place after the last text. */
  private Result replace(Texts texts) {
    List<@Nullable String> results = new ArrayList<>();
    List<Integer> choices = new ArrayList<>();
    ToIntFunction<String> replaceOne =
        text -> {
          int choice = choice(text);
          choices.add(choice);
          results.add(choice == unchanged ? text : emptyAsMissing(replace(text, choice)));
          return choices.size() - 1;
        };
    int[] places = texts.lookUp(replaceOne);
    int gap = replaceOne.applyAsInt("");
    results.set(gap, emptyAsMissing(results.get(gap)));
    int[] choiceAt = choices.stream().mapToInt(Integer::intValue).toArray();
    int[] rowChoices = new int[places.length];
    for (int row = 0; row < places.length; row++) {
      places[row] = places[row] == Texts.MISSING ? gap : places[row];
      rowChoices[row] = choiceAt[places[row]];
    }
    return new Result(Texts.of(results.toArray(String[]::new)).take(places), rowChoices);
  }

  private int choice(String text) {
    if (pieces.isEmpty() || text.isEmpty()) {
      return byText.getOrDefault(text, unchanged);
    }
    Matcher piece = pieces.get().matcher(text);
    return piece.find() ? byText.getOrDefault(piece.group(), unchanged) : unchanged;
  }

  private String replace(String text, int choice) {
    return pieces.isEmpty() || text.isEmpty()
        ? with(choice)
        : pieces
            .get()
            .matcher(text)
            .replaceAll(
                piece -> Matcher.quoteReplacement(with(requireNonNull(byText.get(piece.group())))));
  }

  private String with(int choice) {
    return step.replacements().get(choice).with();
  }

  private static @Nullable String emptyAsMissing(@Nullable String text) {
    return text == null || text.isEmpty() ? null : text;
  }
}
