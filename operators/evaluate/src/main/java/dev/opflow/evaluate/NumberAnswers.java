package dev.opflow.evaluate;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Table;
import java.util.Arrays;
import java.util.Map;

/**
 * Predicted numbers beside the actual ones.
 *
 * @param whole the same rows in one batch, which copies a column only once it is read
 */
record NumberAnswers(
    Table rows, Batch whole, ScoredColumns columns, Errors errors, Map<Measure, Double> figures)
    implements Answers {

  static NumberAnswers of(Table rows, ScoredColumns columns) {
    Errors errors =
        rows.fold(
            batch ->
                Errors.of(
                    batch.numbers(columns.actual().reference()),
                    batch.numbers(columns.predicted().reference())),
            Errors::merge);
    return new NumberAnswers(rows, rows.whole(), columns, errors, errors.figures());
  }

  @Override
  public int rowCount() {
    return whole.rowCount();
  }

  double[] actual() {
    return whole.numbers(columns.actual().reference());
  }

  double[] predicted() {
    return whole.numbers(columns.predicted().reference());
  }

  /** The scores of predicting that number for every row. */
  Map<Measure, Double> baseline(double constant) {
    return rows.fold(
            batch -> {
              double[] same = new double[batch.rowCount()];
              Arrays.fill(same, constant);
              return Errors.of(batch.numbers(columns.actual().reference()), same);
            },
            Errors::merge)
        .figures();
  }

  @Override
  public Sums sums(int[][] lots) {
    Numbers actual = new Numbers(actual());
    Numbers predicted = new Numbers(predicted());
    double origin = errors.actuals().mean();
    double[][] byLot = new double[lots.length][];
    rows.workers()
        .forEach(
            lots.length,
            lot ->
                byLot[lot] =
                    Errors.of(actual.take(lots[lot]).numbers(), predicted.take(lots[lot]).numbers())
                        .sums(origin));
    return new Sums(byLot, total -> Errors.ofSums(total).figures());
  }
}
