package dev.opflow.classic.unsupervised;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Standardised;
import dev.opflow.learning.training.Examples;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * Some columns of the training rows, with gaps filled by the mean.
 *
 * @param weights with a mean of 1
 */
record Unlabelled(Cells cells, double[] weights) {
  /**
   * Reads the columns.
   *
   * @throws ProblemException if there is no row or no column, or a row's weight is unusable
   */
  static Unlabelled of(Table training, List<Column> columns, boolean scale, Fitting fitting) {
    if (training.rowCount() == 0) {
      throw new ProblemException("There are no training rows, so there is nothing to learn from.");
    }
    Encoding encoding = Cells.numbersFirst(Encoding.standard(training, columns, fitting));
    Cells cells =
        Cells.of(encoding, training.whole(), fitting.workers())
            .withNumbers(old -> new Standardised(old.column(), old.centre(), old.factor(), false));
    double[] weights =
        Examples.rowWeights(
            training.schema().find(Role.WEIGHT), training.batches(), cells.rowCount());
    double mean = Arrays.stream(weights).sum() / weights.length;
    Arrays.setAll(weights, row -> weights[row] / mean);
    return new Unlabelled(scale ? cells : cells.unscaled(), weights);
  }

  /**
   * The chosen columns, or else the features of a fitting type.
   *
   * @throws ProblemException if there is none, or one is needed for something else
   */
  static List<Column> columns(Schema schema, List<ColumnName> chosen, Predicate<ColumnType> fits) {
    List<Column> columns = schema.chosenOrFeatures(chosen, fits);
    for (Column column : columns) {
      if (column.role() == Role.LABEL || column.role() == Role.WEIGHT || column.role().isMark()) {
        throw new ProblemException(
            "columns",
            "The column \"%s\" is the %s column, not a feature. Choose other columns."
                .formatted(column.name(), column.role().name().toLowerCase(Locale.ROOT)));
      }
    }
    if (columns.isEmpty() && schema.isExact()) {
      throw new ProblemException(
          "columns", "The table has no feature that fits. Choose the columns to use.");
    }
    return columns;
  }

  static List<ColumnName> namesIn(Encoding encoding) {
    return encoding.columns().stream().map(column -> new ColumnName(column.column())).toList();
  }
}
