package dev.opflow.ship.drift;

import dev.opflow.api.Feedback;
import dev.opflow.api.model.Assessment;
import dev.opflow.api.model.Distribution;
import dev.opflow.api.model.Model;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.view.Bars;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.Wording;
import dev.opflow.ship.Assessor;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The shifts of a model's inputs and of its predictions, and the ways to present them. */
final class Shifts {
  static final Schema COLUMNS =
      Schema.of(
          Column.of("column", ColumnType.TEXT),
          Column.of("drift", ColumnType.TEXT),
          Column.of("psi", ColumnType.NUMBER),
          Column.of("p_value", ColumnType.NUMBER),
          Column.of("missing_in_training", ColumnType.NUMBER),
          Column.of("missing_now", ColumnType.NUMBER));

  private static final int MAX_BARS = 30;
  private static final int MAX_CHARTS = 5;

  /** The largest first. */
  private final List<Shift> inputs;

  private final Shift predictions;
  private final double limit;

  private record Figures(String drift, double psi, double pValue, double missing) {}

  /**
   * Counts new rows in the bins of the training rows.
   *
   * @param scored the rows, with the model's predictions
   */
  Shifts(Model model, Assessment training, Table scored, double limit) {
    List<Distribution> now = Distribution.count(training.inputs(), model.inputsIn(scored));
    this.inputs =
        IntStream.range(0, now.size())
            .mapToObj(index -> Shift.of(training.inputs().get(index), now.get(index)))
            .sorted(Comparator.comparingDouble(Shift::psi).reversed())
            .toList();
    Table predicted = Assessor.predictionsIn(scored, model);
    this.predictions =
        Shift.of(
            training.predictions(),
            Distribution.count(List.of(training.predictions()), predicted).getFirst());
    this.limit = limit;
  }

  /** The names of the columns that have drifted, the furthest first. */
  List<String> drifted() {
    return inputs.stream()
        .filter(shift -> verdict(shift) == Verdict.DRIFTED)
        .map(Shift::column)
        .toList();
  }

  boolean havePredictionsDrifted() {
    return verdict(predictions) == Verdict.DRIFTED;
  }

  Batch rows() {
    return Batch.ofRows(inputs.size())
        .with("column", texts(Shift::column))
        .with("drift", texts(shift -> verdict(shift).toString()))
        .with("psi", numbers(Shift::psi))
        .with("p_value", numbers(Shift::pValue))
        .with("missing_in_training", numbers(Shift::missingBefore))
        .with("missing_now", numbers(Shift::missingNow));
  }

  Map<String, Object> report() {
    Map<String, Figures> columns = new LinkedHashMap<>();
    inputs.forEach(shift -> columns.put(shift.column(), figures(shift)));
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("rows", predictions.now().rows());
    report.put("drifted", drifted().size());
    report.put("columns", columns);
    report.put("predictions", figures(predictions));
    return report;
  }

  void show(Feedback feedback) {
    List<Shift> leading =
        inputs.stream()
            .sorted(Comparator.comparing(this::verdict).reversed())
            .limit(MAX_BARS)
            .toList();
    feedback.show(
        new Headline("Share of columns drifted", (double) drifted().size() / inputs.size()));
    feedback.show(
        new Bars(
            "Drift by column",
            "Population stability index",
            leading.stream().map(this::caption).toList(),
            leading.stream().mapToDouble(Shift::psi).toArray(),
            new double[0]));
    leading.stream()
        .limit(MAX_CHARTS)
        .forEach(shift -> feedback.show(chart("Then and now", shift)));
    feedback.show(chart("Predictions then and now", predictions));
  }

  private String caption(Shift shift) {
    return (verdict(shift) == Verdict.DRIFTED ? "⚠ " : "") + shift.column();
  }

  private static Chart chart(String title, Shift shift) {
    List<Bin> bins = shift.bins();
    double[] places = IntStream.range(0, bins.size()).asDoubleStream().toArray();
    double[] before =
        bins.stream().mapToDouble(bin -> 100.0 * bin.before() / shift.before().rows()).toArray();
    double[] now =
        bins.stream().mapToDouble(bin -> 100.0 * bin.now() / shift.now().rows()).toArray();
    return new Chart(
        title,
        Chart.Axis.ofColumn(shift.column())
            .listing(bins.stream().map(Bin::name).map(Wording::brief).toList()),
        Chart.Axis.of("Share of rows (%)"),
        List.of(
            new Chart.Series("In training", Chart.Mark.BAR, places, before),
            new Chart.Series("New rows", Chart.Mark.BAR, places, now)));
  }

  private Verdict verdict(Shift shift) {
    return Verdict.on(shift, limit, inputs.size() + 1);
  }

  private Figures figures(Shift shift) {
    return new Figures(verdict(shift).toString(), shift.psi(), shift.pValue(), shift.missingNow());
  }

  private Texts texts(Function<Shift, String> cell) {
    return Texts.of(inputs.stream().map(cell).toArray(String[]::new));
  }

  private Numbers numbers(ToDoubleFunction<Shift> cell) {
    return new Numbers(inputs.stream().mapToDouble(cell).toArray());
  }
}
