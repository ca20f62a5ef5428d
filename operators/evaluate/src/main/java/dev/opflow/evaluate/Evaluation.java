package dev.opflow.evaluate;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Fitting;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.Metrics;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The scores of each part. The leading part, which says most about new rows, also gets a baseline,
 * intervals and the closer views.
 */
final class Evaluation<A extends Answers> {
  private final Scorer<A> scorer;
  private final Fitting fitting;
  private final Map<Scope, A> parts = new EnumMap<>(Scope.class);
  private final Map<Measure, Bootstrap.Interval> intervals = new EnumMap<>(Measure.class);
  private final Scope leading;
  private final Map<Measure, Double> baseline;
  private final Optional<Breakdown> breakdown;

  /** Scores the rows of each part. At least one has some. */
  Evaluation(Scorer<A> scorer, Map<Scope, Table> rows, Optional<Column> by, Fitting fitting) {
    this.scorer = scorer;
    this.fitting = fitting;
    List<Scope> scopes = List.copyOf(rows.keySet());
    List<A> read =
        fitting.workers().map(scopes, scope -> scorer.read(scope, requireNonNull(rows.get(scope))));
    scopes.forEach(scope -> parts.put(scope, read.get(parts.size())));
    List<Scope> scored = scored();
    scored.forEach(scope -> scorer.explain(scope, answers(scope)));
    this.leading = scored.getLast();
    A answers = answers(leading);
    this.baseline = scorer.baseline(requireNonNull(rows.get(scored.getFirst())), answers);
    if (leading != Scope.TRAIN) {
      new Bootstrap(answers.rowCount(), fitting.seed())
          .draws(answers)
          .forEach(
              (measure, draws) ->
                  intervals.put(measure, Bootstrap.interval(measure, draws, answers.rowCount())));
    }
    Table leadingRows = requireNonNull(rows.get(leading));
    this.breakdown = by.map(column -> Breakdown.of(leading, leadingRows, column, scorer, fitting));
  }

  Scope leading() {
    return leading;
  }

  /** Tells of too few held-out rows, and of scores far below those in training. */
  void warn() {
    Caveats.checkSize(leading, answers(leading).rowCount(), fitting);
    Measure headline = scorer.mainMeasures().getFirst();
    if (leading.isHeldOut() && parts.containsKey(Scope.TRAIN)) {
      Caveats.checkGap(
          leading,
          headline,
          answers(Scope.TRAIN).figure(headline),
          answers(leading).figure(headline),
          requireNonNull(intervals.get(headline)),
          fitting);
    }
  }

  Map<String, Object> report() {
    Map<String, Object> report = new LinkedHashMap<>();
    parts.keySet().forEach(scope -> report.put(scope.key(), reportOf(scope)));
    return report;
  }

  /** The views of a node whose input has that schema. */
  void show(Schema input) {
    A answers = answers(leading);
    Measure headline = scorer.mainMeasures().getFirst();
    fitting.show(new Headline(leading.title(headline.title()), answers.figure(headline)));
    fitting.show(scores());
    fitting.show(scorer.mainView(leading, answers));
    breakdown.ifPresent(
        groups ->
            groups.views(scorer.mainMeasures(), leading.subject(input)).forEach(fitting::show));
    if (!intervals.isEmpty()) {
      fitting.show(intervalTable());
    }
    scorer.closerViews(leading, answers).forEach(fitting::show);
    scored().reversed().stream()
        .skip(1)
        .forEach(scope -> fitting.show(scorer.mainView(scope, answers(scope))));
  }

  private Map<String, Object> reportOf(Scope scope) {
    Map<String, Object> report = Figures.report(answers(scope).figures());
    report.putAll(scorer.details(answers(scope)));
    if (scope == leading) {
      report.put("baseline", Figures.report(baseline));
      Map<String, Object> byKey = new LinkedHashMap<>();
      intervals.forEach((measure, interval) -> byKey.put(measure.key(), interval));
      report.put("intervals", byKey);
      breakdown.ifPresent(groups -> report.put("by", groups.report()));
    }
    return report;
  }

  private Metrics scores() {
    return Figures.table(
        "Scores",
        Stream.concat(parts.keySet().stream().map(Scope::key), Stream.of("baseline")).toList(),
        Stream.concat(parts.values().stream().map(Answers::figures), Stream.of(baseline)).toList());
  }

  private Metrics intervalTable() {
    List<Metrics.Metric> rows = new ArrayList<>();
    intervals.forEach(
        (measure, interval) -> {
          double[] values = {interval.low(), answers(leading).figure(measure), interval.high()};
          if (!Double.isNaN(interval.low())) {
            rows.add(new Metrics.Metric(measure.title(), values));
          }
        });
    return new Metrics(leading.title("95% intervals"), List.of("from", "score", "to"), rows);
  }

  private List<Scope> scored() {
    return parts.keySet().stream().filter(scope -> answers(scope).rowCount() > 0).toList();
  }

  private A answers(Scope scope) {
    return requireNonNull(parts.get(scope));
  }
}
