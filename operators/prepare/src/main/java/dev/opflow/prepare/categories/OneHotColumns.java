package dev.opflow.prepare.categories;

import dev.opflow.api.Feedback;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Room;
import dev.opflow.prepare.fitting.Vocabulary;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Decides which columns of 0 and 1 stand for categories. */
final class OneHotColumns {
  private OneHotColumns() {}

  /**
   * A step for each column.
   *
   * @param most how many categories of a column get a column each
   */
  static List<Encode.OneHot> fit(
      List<Categories> columns, int most, long rows, Findings findings, Feedback feedback) {
    List<Encode.OneHot> steps =
        columns.stream().map(categories -> oneHot(categories, most, findings)).toList();
    Room.forColumns(
        steps.stream().mapToInt(step -> step.outputs().size()).sum(),
        rows,
        "maxCategories",
        "Keep fewer categories, or encode by count or by the label.");
    noticePooled(columns, most, feedback);
    return steps;
  }

  /** An unseen value joins the rarer ones, if there are any; otherwise all its columns are 0. */
  private static Encode.OneHot oneHot(Categories categories, int most, Findings findings) {
    List<String> kept = categories.commonest(most);
    Vocabulary vocabulary = Vocabulary.of(kept);
    long pooled =
        categories.counts().values().stream().mapToLong(Long::longValue).sum()
            - kept.stream().mapToLong(categories::count).sum();
    List<String> values = Stream.concat(kept.stream(), Stream.of("other", "missing")).toList();
    long[] rows =
        LongStream.concat(
                kept.stream().mapToLong(categories::count),
                LongStream.of(pooled, categories.gaps()))
            .toArray();
    Set<String> outputs = new LinkedHashSet<>();
    int[] outputOfCode = new int[vocabulary.size()];
    for (int code = 0; code < outputOfCode.length; code++) {
      outputOfCode[code] = rows[code] > 0 ? outputs.size() : -1;
      if (rows[code] > 0) {
        String value = values.get(code);
        findings.add(
            categories.reference(),
            code < kept.size() ? Wording.brief(value) : "(" + value + ")",
            rows[code],
            categories.nameFor(value, outputs));
      }
    }
    return new Encode.OneHot(
        categories.reference(), vocabulary, outputOfCode, List.copyOf(outputs));
  }

  private static void noticePooled(List<Categories> columns, int most, Feedback feedback) {
    List<String> pooled =
        columns.stream()
            .filter(one -> one.counts().size() > most)
            .map(one -> one.column().name())
            .toList();
    if (!pooled.isEmpty()) {
      feedback.notice(
          "In %s, only the commonest categories (%d) get a column each. The others share one."
              .formatted(Wording.some(pooled), most));
    }
  }
}
