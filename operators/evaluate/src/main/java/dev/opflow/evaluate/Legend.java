package dev.opflow.evaluate;

import dev.opflow.api.view.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The user's names for the lines of a chart: classes or models.
 *
 * @param heading says what they are
 */
record Legend(Chart.Axis heading, List<String> names) {
  /** A chart with a curve for each name, and dashed lines to compare them with. */
  Chart chart(String title, String x, String y, List<Curve> curves, List<Chart.Series> guides) {
    List<Chart.Series> series = new ArrayList<>();
    for (int line = 0; line < curves.size(); line++) {
      series.add(curves.get(line).series(names.get(line), Chart.Mark.LINE).colored(line));
    }
    series.addAll(guides);
    return new Chart(title, Chart.Axis.of(x), Chart.Axis.of(y), series)
        .coloredBy(Optional.of(heading.listing(names)));
  }
}
