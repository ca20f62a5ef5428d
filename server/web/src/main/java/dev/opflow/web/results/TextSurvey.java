package dev.opflow.web.results;

import dev.opflow.api.table.Census;
import dev.opflow.api.table.Values;
import dev.opflow.web.protocol.Answer;
import dev.opflow.web.results.ColumnProfiles.Counter;
import dev.opflow.web.results.ColumnProfiles.Counts;
import dev.opflow.web.results.ColumnProfiles.Survey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The common values of a column of texts or truth values.
 *
 * @param counts in the order of first occurrence
 * @param isComplete whether no value is left out
 */
record TextSurvey(Map<String, Long> counts, boolean isComplete) implements Survey {
  private static final int COMMONEST = 50;

  /** The batches share this many values by their rows, so a column of ids is never gathered. */
  static final int MAX_VALUES = 200_000;

  static TextSurvey of(Values cells, long tableRows) {
    Census census = Census.of(cells);
    int share =
        (int) Math.max(COMMONEST, (long) MAX_VALUES * cells.size() / Math.max(1, tableRows));
    return census.distinct() <= share
        ? new TextSurvey(census.counts(), true)
        : new TextSurvey(census.commonest(share), false);
  }

  @Override
  public Survey plus(Survey next) {
    TextSurvey other = (TextSurvey) next;
    other.counts.forEach((text, count) -> counts.merge(text, count, Long::sum));
    return new TextSurvey(counts, isComplete && other.isComplete);
  }

  @Override
  public Counter counter(long rows) {
    return new ValueCounter(
        List.copyOf(Census.of(counts).commonest(COMMONEST).keySet()),
        Optional.of(counts.size()).filter(_ -> isComplete));
  }

  /** Counts some values again, since a batch in which one is rare may have left it out. */
  private record ValueCounter(List<String> values, Optional<Integer> distinct) implements Counter {
    @Override
    public Counts count(Values cells) {
      Map<String, Long> counts = Census.of(cells).counts();
      return new Counts(
          values.stream().mapToLong(value -> counts.getOrDefault(value, 0L)).toArray(),
          Optional.empty());
    }

    @Override
    public Answer.Profile profile(String column, Counts ofAll) {
      List<Answer.Bar> bars =
          IntStream.range(0, values.size())
              .mapToObj(
                  index -> {
                    String shown = Pages.shortened(values.get(index));
                    return new Answer.Bar(shown, shown, ofAll.bars()[index]);
                  })
              .sorted(Comparator.comparingLong(Answer.Bar::count).reversed())
              .toList();
      return new Answer.Profile(column, bars, distinct, false);
    }
  }
}
