package dev.opflow.evaluate;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Table;
import java.util.Map;

/** Predicted numbers beside the actual ones. */
record NumberAnswers(Table rows, ScoredColumns columns, Errors errors, Map<Measure, Double> figures)
    implements Answers {

  static NumberAnswers of(Table rows, ScoredColumns columns) {
    Errors errors =
        rows.fold(
            batch ->
                Errors.of(
                    batch.numbers(columns.actual().reference()),
                    batch.numbers(columns.predicted().reference())),
            Errors::merge);
    return new NumberAnswers(rows, columns, errors, errors.figures());
  }

  @Override
  public int rowCount() {
    return Math.toIntExact(errors.rows());
  }

  /** The scores of predicting that number for every row. */
  Map<Measure, Double> baseline(double constant) {
    ColumnName actual = columns.actual().reference();
    return rows.fold(batch -> Errors.ofAlways(batch.numbers(actual), constant), Errors::merge)
        .figures();
  }

  @Override
  public Sums sums(Bootstrap.Lots lots) {
    double[][] byLot = new double[lots.count()][Errors.SUMS];
    int start = 0;
    for (Batch batch : rows.fetch(columns.both()).batches()) {
      addTo(byLot, lots.ofRows(), start, batch);
      start += batch.rowCount();
    }
    return new Sums(byLot, total -> Errors.ofSums(total).figures());
  }

  private void addTo(double[][] byLot, int[] lots, int start, Batch batch) {
    double origin = errors.actuals().mean();
    double[] actual = batch.numbers(columns.actual().reference());
    double[] predicted = batch.numbers(columns.predicted().reference());
    for (int row = 0; row < actual.length; row++) {
      Errors.addTo(byLot[lots[start + row]], origin, actual[row], predicted[row]);
    }
  }
}
