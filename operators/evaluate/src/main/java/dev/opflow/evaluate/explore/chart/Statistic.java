package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.settings.Label;
import dev.opflow.api.table.Column;
import dev.opflow.api.view.Chart;
import java.util.Optional;

/** What one mark shows of the rows that it stands for. */
public enum Statistic {
  MEAN("Mean"),
  SUM("Sum"),
  @Label("Minimum")
  MIN("Minimum"),
  @Label("Maximum")
  MAX("Maximum"),
  COUNT("Rows");

  private final String title;

  Statistic(String title) {
    this.title = title;
  }

  /** The axis of this statistic of a column or, without one, of the number of rows. */
  Chart.Axis axis(Optional<Column> value) {
    return value
        .map(column -> Chart.Axis.ofColumn(column.name()).titled(title))
        .orElseGet(() -> Chart.Axis.of(COUNT.title));
  }

  String title() {
    return title;
  }

  boolean addsUp() {
    return this == SUM || this == COUNT;
  }
}
