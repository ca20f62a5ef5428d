package dev.opflow.evaluate;

import dev.opflow.api.view.View;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * How good the predictions are on one part.
 *
 * @param figures NaN where a figure is undefined
 * @param details further entries of the report
 */
record Scores(Map<Measure, Double> figures, Map<String, Object> details, Optional<View> view) {
  double figure(Measure measure) {
    return figures.getOrDefault(measure, Double.NaN);
  }

  Map<String, Object> report() {
    Map<String, Object> report = new LinkedHashMap<>();
    figures.forEach((measure, value) -> report.put(measure.key(), value));
    report.put(Measure.ROWS.key(), Math.round(figure(Measure.ROWS)));
    report.putAll(details);
    return report;
  }
}
