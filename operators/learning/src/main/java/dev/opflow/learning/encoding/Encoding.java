package dev.opflow.learning.encoding;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** How raw rows become a model's inputs. It is plain data, and part of the model. */
public record Encoding(List<ColumnEncoding> columns) {
  /** Standardised numbers, dates and booleans, and one-hot texts. */
  public static Encoding standard(Training training, Fitting fitting) {
    return standard(training.rows(), training.signature().features(), fitting);
  }

  /** The same for any columns of any rows. */
  public static Encoding standard(Table rows, List<Column> columns, Fitting fitting) {
    return fit(rows, columns, fitting, Standardised::fit);
  }

  /** Numbers, dates and booleans in at most that many {@link Binned bins}, and one-hot texts. */
  public static Encoding binned(Training training, Fitting fitting, int bins) {
    return fit(
        training.rows(),
        training.signature().features(),
        fitting,
        (column, pieces) -> Binned.fit(column, pieces, bins));
  }

  /** This encoding of the training rows, with each binned number only standardised and softened. */
  public Encoding withoutBins(Training training, Workers workers) {
    Function<ColumnEncoding, ColumnEncoding> refit =
        column ->
            column instanceof Binned
                ? Binned.none(
                    column.column(), numbers(training.rows(), new ColumnName(column.column())))
                : column;
    return new Encoding(List.copyOf(workers.map(columns, refit)));
  }

  /** The number of inputs. */
  public int width() {
    int width = 0;
    for (ColumnEncoding column : columns) {
      width += column.width();
    }
    return width;
  }

  /** A name for each input, for people. */
  public List<String> inputNames() {
    return columns.stream().flatMap(column -> column.inputNames().stream()).toList();
  }

  /** Encodes the rows of one batch. */
  public EncodedRows encode(Batch rows) {
    return encode(List.of(rows), Workers.SERIAL);
  }

  /** Encodes the rows of these batches, end to end. */
  public EncodedRows encode(List<Batch> batches, Workers workers) {
    return new EncodedRows(this, batches, workers);
  }

  private static Encoding fit(
      Table rows,
      List<Column> features,
      Fitting fitting,
      BiFunction<String, List<double[]>, ColumnEncoding> fitNumbers) {

    Function<Column, ColumnEncoding> fitColumn =
        column ->
            column.type() == ColumnType.TEXT
                ? OneHot.fit(column.name(), rows.counts(column.reference()), rows.rowCount())
                : fitNumbers.apply(column.name(), numbers(rows, column.reference()));
    List<ColumnEncoding> columns = fitting.workers().map(features, fitColumn);
    for (ColumnEncoding column : columns) {
      if (column instanceof OneHot(String name, List<String> categories, _)
          && categories.size() == OneHot.MAX_CATEGORIES
          && rows.counts(new ColumnName(name)).size() > OneHot.MAX_CATEGORIES) {
        fitting.notice(
            "The model tells the %d commonest texts of the column \"%s\" apart, and treats the others alike."
                .formatted(OneHot.MAX_CATEGORIES, name));
      }
    }
    return new Encoding(List.copyOf(columns));
  }

  static List<double[]> numbers(Table rows, ColumnName column) {
    return rows.batches().stream().map(batch -> batch.numbers(column)).toList();
  }
}
