package dev.opflow.data.columns;

import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.conditions.Match;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.columns.ReplaceValues.Replaced;
import dev.opflow.data.columns.ReplaceValues.Replacement;
import dev.opflow.data.columns.ReplaceValues.Scope;
import dev.opflow.data.keys.Gather;
import dev.opflow.data.keys.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out the replacements of one column. */
final class Replacing {
  private final Replaced step;
  private final int unchanged;

  /** The first replacement for each text that is looked for. Empty text stands for a gap. */
  private final Map<String, Integer> byText;

  private final Pieces pieces;

  /**
   * The new cells.
   *
   * @param choices the first replacement that each row met, or one past the last
   */
  record Result(Values cells, int[] choices) {}

  /** What has become of a text, and the first replacement that it met or one past the last. */
  record Outcome(String text, int choice) {}

  Replacing(Replaced step) {
    this.step = step;
    unchanged = step.replacements().size();
    byText = step.ignoreCase() ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new HashMap<>();
    for (int index = 0; index < unchanged; index++) {
      byText.putIfAbsent(step.replacements().get(index).find(), index);
    }
    pieces = new Pieces(step.replacements(), step.ignoreCase());
  }

  ColumnName column() {
    return step.column();
  }

  Result apply(Batch rows) {
    Values cells = rows.values(column());
    if (cells instanceof Texts texts) {
      return replace(texts);
    }
    int[] choices = new int[cells.size()];
    Arrays.fill(choices, unchanged);
    int[] found = rowsToReplace(rows);
    if (found.length == 0 && cells.type() == step.type()) {
      return new Result(cells, choices);
    }
    // Each value that is found is tried once against the replacements, of which there may be many.
    Groups alike = Groups.one(found.length).splitBy(cells.take(found));
    int[] choiceOfGroup = choose(cells.take(found).take(alike.firstRows()));
    for (int index = 0; index < found.length; index++) {
      choices[found[index]] = choiceOfGroup[alike.ids()[index]];
    }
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

  private int[] rowsToReplace(Batch rows) {
    List<String> values = byText.keySet().stream().filter(find -> !find.isEmpty()).toList();
    List<Condition> conditions = new ArrayList<>();
    if (!values.isEmpty()) {
      conditions.add(Condition.listing(column().name(), Comparison.ONE_OF, values));
    }
    if (byText.containsKey("")) {
      conditions.add(Condition.of(column().name(), Comparison.MISSING));
    }
    return Gather.markedRows(Match.ANY.passing(conditions, rows), 0, rows.rowCount());
  }

  private int[] choose(Values cells) {
    Batch rows = Batch.of(cells.size(), Map.of(column().name(), cells));
    List<Condition> conditions = conditions(column(), step.replacements());
    return Consequence.choose(
        conditions.size(), index -> conditions.get(index).passing(rows), cells.size());
  }

  /** Works on each different text once. A gap takes the place after the last text. */
  private Result replace(Texts texts) {
    List<Outcome> outcomes = new ArrayList<>();
    int[] places =
        texts.lookUp(
            text -> {
              outcomes.add(replace(text));
              return outcomes.size() - 1;
            });
    int gap = outcomes.size();
    outcomes.add(replace(""));
    @Nullable String[] results = new String[outcomes.size()];
    int[] choiceAt = new int[results.length];
    for (int place = 0; place < results.length; place++) {
      Outcome outcome = outcomes.get(place);
      boolean isGap = outcome.text().isEmpty() && (place == gap || outcome.choice() != unchanged);
      results[place] = isGap ? null : outcome.text();
      choiceAt[place] = outcome.choice();
    }
    int[] choices = new int[places.length];
    for (int row = 0; row < places.length; row++) {
      places[row] = places[row] == Texts.MISSING ? gap : places[row];
      choices[row] = choiceAt[places[row]];
    }
    return new Result(Texts.of(results).take(places), choices);
  }

  private Outcome replace(String text) {
    if (step.scope() == Scope.PIECE && !text.isEmpty()) {
      return pieces.replaceIn(text);
    }
    int choice = byText.getOrDefault(text, unchanged);
    return new Outcome(choice == unchanged ? text : step.replacements().get(choice).with(), choice);
  }
}
