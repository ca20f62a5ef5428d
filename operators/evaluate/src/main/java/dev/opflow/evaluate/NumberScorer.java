package dev.opflow.evaluate;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import java.util.Map;
import java.util.Optional;

/** Scores predicted numbers. */
record NumberScorer(ScoredColumns columns, Feedback feedback) implements Scorer {
  @Override
  public Measure headline() {
    return Measure.R2;
  }

  @Override
  public Scores score(Scope scope, Table rows) {
    Errors errors =
        rows.fold(
            batch ->
                Errors.of(
                    batch.numbers(columns.actual().reference()),
                    batch.numbers(columns.predicted().reference())),
            Errors::merge);
    if (!Double.isFinite(errors.squared())) {
      throw new ProblemException(
          "Among the %s, \"%s\" or \"%s\" holds a number that is infinite, or too large to score. Correct or drop those rows."
              .formatted(scope.rows(), columns.actual().name(), columns.predicted().name()));
    }
    if (errors.rows() == 0) {
      return new Scores(errors.figures(), Map.of(), Optional.empty());
    }
    explain(scope, errors);
    Chart chart = ResidualChart.of(scope.title("Residuals"), rows, columns, errors.residuals());
    return new Scores(errors.figures(), Map.of(), Optional.of(chart));
  }

  private void explain(Scope scope, Errors errors) {
    if (errors.actuals().squares() == 0) {
      feedback.notice(
          "R² is undefined for the %s, since \"%s\" is the same in all of them."
              .formatted(scope.rows(), columns.actual().name()));
    }
    if (errors.zeroActuals() == errors.rows()) {
      feedback.notice(
          "MAPE is undefined for the %s, since \"%s\" is 0 in all of them."
              .formatted(scope.rows(), columns.actual().name()));
    } else if (errors.zeroActuals() > 0) {
      feedback.notice(
          "MAPE leaves out %d of the %d %s, where \"%s\" is 0."
              .formatted(
                  errors.zeroActuals(), errors.rows(), scope.rows(), columns.actual().name()));
    }
    if (errors.zeroPairs() > 0) {
      feedback.notice(
          "SMAPE counts no error for %d of the %d %s, where the value and its prediction are both 0."
              .formatted(errors.zeroPairs(), errors.rows(), scope.rows()));
    }
  }
}
