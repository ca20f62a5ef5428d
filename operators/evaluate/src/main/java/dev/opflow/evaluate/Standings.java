package dev.opflow.evaluate;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.opflow.api.Context;
import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Grid;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.View;
import dev.opflow.api.view.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Models in the order of a metric, the best first.
 *
 * @param overlays charts with a line for each model
 */
record Standings(
    Scope scope,
    Metric metric,
    List<Place> places,
    Map<Measure, Double> baseline,
    List<View> overlays) {

  /** The first columns of the output. One follows for each metric. */
  static final Schema COLUMNS =
      Schema.of(
          Column.of("rank", ColumnType.INTEGER),
          Column.of("model", ColumnType.TEXT),
          Column.of("low", ColumnType.NUMBER),
          Column.of("high", ColumnType.NUMBER),
          Column.of("clearlyBehind", ColumnType.BOOLEAN));

  /**
   * One model. Those with the same score share a rank.
   *
   * @param interval that of the metric
   * @param clearlyBehind whether the 95% interval of its distance from the best leaves out 0
   */
  record Place(
      int rank,
      String model,
      Bootstrap.Interval interval,
      boolean clearlyBehind,
      Map<Measure, Double> figures) {}

  /** Each entrant has a scorer of its own, and all have the same rows in the scope. */
  static <A extends Answers> Standings of(
      List<Entrant> entrants,
      List<? extends Scorer<A>> scorers,
      Scope scope,
      Metric metric,
      Fitting fitting) {
    List<Integer> wires = IntStream.range(0, entrants.size()).boxed().toList();
    List<A> answers =
        fitting
            .workers()
            .map(wires, wire -> scorers.get(wire).read(scope, entrants.get(wire).rows(scope)));
    List<String> names = entrants.stream().map(Entrant::name).toList();
    wires.forEach(
        wire -> check(names.get(wire), scorers.get(wire), answers.get(wire), scope, metric));
    Caveats.checkSize(scope, answers.getFirst().rowCount(), fitting);
    Scorer<A> scorer = scorers.getFirst();
    Table training =
        entrants.getFirst().parts().getOrDefault(Scope.TRAIN, entrants.getFirst().rows(scope));
    return new Standings(
        scope,
        metric,
        places(names, answers, metric, fitting),
        scorer.baseline(training, answers.getFirst()),
        scorer.overlays(scope, names, answers));
  }

  /** Gives the report, the notices and the views. */
  void tell(Fitting fitting) {
    Place best = places.getFirst();
    List<String> close =
        places.stream().skip(1).filter(not(Place::clearlyBehind)).map(Place::model).toList();
    if (!close.isEmpty()) {
      fitting.notice(
          "\"%s\" comes first, but these %s cannot tell it from %s: the difference may be chance."
              .formatted(best.model(), scope.rows(), Wording.some(close)));
    }
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("metric", metric.key());
    report.put("part", scope.key());
    report.put("ranking", places.stream().map(Standings::reportOf).toList());
    report.put("baseline", Figures.report(baseline));
    fitting.report(report);
    fitting.show(new Headline(metric.title(), score(best.figures())));
    fitting.show(ranking());
    overlays.forEach(fitting::show);
    fitting.show(
        Figures.table(
            scope.title("All scores"),
            Stream.concat(places.stream().map(Place::model), Stream.of("baseline")).toList(),
            Stream.concat(places.stream().map(Place::figures), Stream.of(baseline)).toList()));
  }

  /** A row for each model. */
  Table table(Context context) {
    Map<String, Values> cells = new LinkedHashMap<>();
    cells.put("rank", Longs.of(places.stream().mapToLong(Place::rank).toArray()));
    cells.put("model", Texts.of(places.stream().map(Place::model).toArray(String[]::new)));
    cells.put("low", numbers(place -> place.interval().low()));
    cells.put("high", numbers(place -> place.interval().high()));
    long[] behind = places.stream().mapToLong(place -> place.clearlyBehind() ? 1 : 0).toArray();
    cells.put("clearlyBehind", new Longs(ColumnType.BOOLEAN, behind));
    Schema schema = COLUMNS;
    for (Measure measure : places.getFirst().figures().keySet()) {
      if (measure != Measure.ROWS) {
        schema = schema.with(Column.of(measure.key(), ColumnType.NUMBER));
        cells.put(
            measure.key(), numbers(place -> place.figures().getOrDefault(measure, Double.NaN)));
      }
    }
    return context.table(schema, List.of(Batch.of(places.size(), cells)));
  }

  private static <A extends Answers> void check(
      String name, Scorer<A> scorer, A answers, Scope scope, Metric metric) {
    scorer.explain(scope, answers);
    if (Double.isNaN(answers.figure(metric.measure()))) {
      List<String> defined =
          Stream.of(Metric.values())
              .filter(other -> !Double.isNaN(answers.figure(other.measure())))
              .map(Metric::key)
              .toList();
      throw new ProblemException(
          "metric",
          "%s is undefined for \"%s\" on the %s, so it cannot rank the models. Choose from: %s."
              .formatted(metric.title(), name, scope.rows(), String.join(", ", defined)));
    }
  }

  private static List<Place> places(
      List<String> names, List<? extends Answers> answers, Metric metric, Fitting fitting) {
    Measure measure = metric.measure();
    int rowCount = answers.getFirst().rowCount();
    Bootstrap bootstrap = new Bootstrap(rowCount, fitting.seed());
    List<double[]> draws =
        fitting.workers().map(answers, one -> requireNonNull(bootstrap.draws(one).get(measure)));
    double[] losses =
        answers.stream().mapToDouble(one -> metric.asLoss(one.figure(measure))).toArray();
    int[] order = Ordering.rising(losses);
    double[] best = draws.get(order[0]);
    List<Place> places = new ArrayList<>();
    for (int model : order) {
      double[] own = draws.get(model);
      double[] behind = new double[own.length];
      Arrays.setAll(behind, draw -> metric.asLoss(own[draw] - best[draw]));
      places.add(
          new Place(
              1 + (int) DoubleStream.of(losses).filter(loss -> loss < losses[model]).count(),
              names.get(model),
              Bootstrap.interval(measure, own, rowCount),
              Bootstrap.Interval.of(behind).low() > 0,
              answers.get(model).figures()));
    }
    return places;
  }

  private static Map<String, Object> reportOf(Place place) {
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("rank", place.rank());
    report.put("model", place.model());
    report.put("interval", place.interval());
    report.put("clearlyBehind", place.clearlyBehind());
    report.putAll(Figures.report(place.figures()));
    return report;
  }

  private Grid ranking() {
    double best = score(places.getFirst().figures());
    List<List<String>> rows = new ArrayList<>();
    for (Place place : places) {
      Bootstrap.Interval interval = place.interval();
      rows.add(
          List.of(
              place.rank() + ". " + place.model(),
              Figures.shown(score(place.figures())),
              Double.isNaN(interval.low())
                  ? "–"
                  : Figures.shown(interval.low()) + " – " + Figures.shown(interval.high()),
              place.clearlyBehind()
                  ? Figures.shown(Math.abs(score(place.figures()) - best))
                  : "–"));
    }
    return new Grid(
        scope.title("Ranking"),
        List.of("Model", metric.title(), "95% interval", "Clearly behind by"),
        rows);
  }

  private double score(Map<Measure, Double> figures) {
    return requireNonNull(figures.get(metric.measure()));
  }

  private Numbers numbers(ToDoubleFunction<Place> figure) {
    return new Numbers(places.stream().mapToDouble(figure).toArray());
  }
}
